# => invalid_pipeline: more than 32 wildcards
pipeline: [{event.listen: {key: "a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*"}}]
