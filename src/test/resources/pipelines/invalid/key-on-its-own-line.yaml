# => invalid_pipeline: At step 1 (event.listen), line 4: No event has the key
- event.listen:
    path: shop/**
    key: property.create
