# => {"typed": 3.5, "computed": 3.5, "long": 12345678901234567891.0, "early": "1969-12-31T00:00:00Z"}
body: {typed: 1, computed: 1, long: 12345678901234567890}
pipeline:
  - fields.add:
      conflict.resolution.policy: overwrite_existing
      typed: 3.5
      computed: ${3.5}
      long: ${long + 1}
      early: -86400000
      early.type: DATETIME
