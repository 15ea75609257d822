# => invalid_pipeline: The header 'runWhen' would have no effect. Give event.listen a 'filter'
headers: {runWhen: "#{false}"}
pipeline: []
