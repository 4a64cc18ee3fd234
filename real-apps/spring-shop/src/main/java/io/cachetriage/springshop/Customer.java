package io.cachetriage.springshop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.io.Serializable;

@Entity
@Table(name = "users")
public class Customer implements Serializable {
    private static final long serialVersionUID = 1;

    @Id
    public long id;

    public String name = "";
    public long logins;
}
