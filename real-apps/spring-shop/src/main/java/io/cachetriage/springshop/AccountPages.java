package io.cachetriage.springshop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Logins, which Spring Session keeps in the same Redis. */
@RestController
class AccountPages {
    private final Customers customers;

    AccountPages(Customers customers) {
        this.customers = customers;
    }

    @PostMapping("/login")
    ResponseEntity<Customer> logIn(@RequestParam String name, HttpSession session) {
        Customer customer = customers.findByName(name);
        if (customer != null) {
            customers.countLogin(customer.id);
            session.setAttribute("customer", customer.id);
        }
        return ResponseEntity.ofNullable(customer);
    }

    @GetMapping("/account")
    ResponseEntity<Customer> account(HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        return session != null && session.getAttribute("customer") instanceof Long id
                ? ResponseEntity.ofNullable(customers.findCustomerById(id))
                : ResponseEntity.status(401).build();
    }
}
