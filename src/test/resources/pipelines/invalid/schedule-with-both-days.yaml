# => invalid_pipeline: line 4: The schedule names a day of the month and a day of the week
- job:
    zone: UTC
    schedule: 0 0 0 13 * FRI
