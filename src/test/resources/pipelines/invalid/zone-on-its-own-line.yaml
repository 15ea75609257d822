# => invalid_pipeline: At step 1 (job), line 4: There is no time zone
- job:
    schedule: DAILY
    zone: Europe/Berln
