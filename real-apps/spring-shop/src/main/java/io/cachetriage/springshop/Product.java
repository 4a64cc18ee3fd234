package io.cachetriage.springshop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.io.Serializable;

@Entity
@Table(name = "goods")
public class Product implements Serializable {
    private static final long serialVersionUID = 1;

    @Id
    public long id;

    public long category;
    public String name = "";
    public String description = "";
    public int price;
    public int stock;
}
