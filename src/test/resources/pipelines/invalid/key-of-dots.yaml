# => invalid_pipeline: The key is not a valid pattern
pipeline: [{event.listen: {key: ".."}}]
