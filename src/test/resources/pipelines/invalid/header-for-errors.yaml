# => invalid_pipeline: The header 'onCommandError' would have no effect. Write 'onError'
headers: {onCommandError: IGNORE}
pipeline: []
