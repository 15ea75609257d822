# => "5s"
headers: {owner: ada, mirror: false, timeout: 5s}
pipeline:
  - set: ${headers.timeout}
