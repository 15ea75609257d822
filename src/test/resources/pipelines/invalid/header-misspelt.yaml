# => invalid_pipeline: At line 4: The header 'onEror' would have no effect. Write 'onError'
headers:
  description: Tolerates failures
  onEror: IGNORE
pipeline: []
