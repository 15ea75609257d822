# => invalid_pipeline: line 4: 'conflict.resolution.polcy' would be taken for a name of your own
- fields.add:
    total: 1
    conflict.resolution.polcy: overwrite_existing
