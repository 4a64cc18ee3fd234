<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- A reactor of its own, so that the product's build never fetches Spring Boot. -->
  <groupId>io.cachetriage</groupId>
  <artifactId>cachetriage-real-apps</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <modules>
    <module>..</module>
    <module>harness</module>
    <module>spring-shop</module>
  </modules>
</project>
