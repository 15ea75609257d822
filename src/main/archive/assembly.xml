<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <!-- Nearly all of it is jars, which compressing would not shrink. -->
  <formats>
    <format>tar</format>
  </formats>
  <files>
    <file>
      <source>src/main/archive/propstore</source>
      <fileMode>0755</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/quarkus-app</directory>
      <outputDirectory>quarkus-app</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
    <fileSet>
      <directory>.</directory>
      <includes>
        <include>*.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <include>k8s/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
