# => invalid_pipeline: At step 1 (event.listen), line 4: 'filter' must be an expression
- event.listen:
    key: property.created
    filter: body.target != null
