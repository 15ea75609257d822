# => invalid_pipeline: would set no variable
- vars: {input: 5}
