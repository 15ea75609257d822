# => {"day": "20260310", "read": "2026-03-10T00:00:00Z", "typed": "2026-03-10T00:00:00Z", "millis": "2026-03-10T09:00:00Z", "number": "1970-01-02T00:00:00Z"}
body: {day: "20260310"}
pipeline:
  - fields.add:
      read: ${day}
      read.type: DATETIME
      typed: 20260310
      typed.type: DATETIME
      millis: 1773133200000
      millis.type: DATETIME
      number: ${86400000}
      number.type: DATETIME
