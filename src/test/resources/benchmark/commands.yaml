# The cases of the suite `commands`. Case.java explains their fields, and Variables.java the names in angle brackets.

untimed:
  if.else: part of the block of `if`
  if.end: part of the block of `if`
  foreach.end: part of the block of `foreach`
  job: starts a run by the clock, so no call waits for it

sizes:
  value: {256: 256 bytes, 262144: 256 KiB}
  file: {1024: 1 KiB, 4194304: 4 MiB}
  payload: {256: 256 bytes, 262144: 256 KiB, 4194304: 4 MiB}
  folder: {10: folder of 10, 1000: "folder of 1,000"}
  items: {10: 10 items, 1000: "1,000 items"}
  history: {2: history of 2, 200: history of 200}
  entries: {2: 2 entries, 200: 200 entries}

fixtures:
  property: [property.schema.put: {path: <dir>/p, value: Hello}]
  value: [property.schema.put: {path: <dir>/p, value: <text>}]
  history: [{property.schema.put: {path: <dir>/p, value: version-<n>}, times: <size>}]
  folder: [property.import: {input: <envelopes>}]
  # Keeps a list from being answered out of the cache.
  change: [property.put: {path: <dir>/a/item-1, value: {id: item-1, n: <n>}}]
  trash: [property.delete: {pattern: <dir>/a/**, trashBin: true}]
  trashed: [property.delete: {path: <dir>/p, trashBin: true}]
  lock: [property.lock.put: {path: <dir>/p}]
  file: [property.attachment.put: {path: <dir>/p, name: f, input: <text>}]
  files: [{property.attachment.put: {path: <dir>/p, name: item-<n>, input: Hello}, times: <size>}]
  upload: [property.attachment.put: {path: <dir>/p, name: f, contentType: text/plain}]
  chunk: [property.attachment.chunk.put: {path: <dir>/p, name: f, index: 0, input: <text>}]
  index: [property.index.put: {pattern: <dir>/a/*, field: id}]
  no-index: [property.index.delete: {pattern: <dir>/a/*, field: id}]
  kkv: [datastore.create: {type: kkv, id: s, location: <dir>}]
  json: [datastore.create: {type: json, id: s, location: <dir>}]
  pairs: [datastore.write: {id: s, location: <dir>, value: <pairs>}]
  document: [datastore.write: {id: s, location: <dir>, value: <items>}]
  no-store: [datastore.delete: {id: s, location: <dir>}]
  role: [iam.role.put: {name: r, grants: <grants>}]
  no-role: [iam.role.delete: {name: r}]
  user: [iam.user.put: {name: u}]
  no-user: [iam.user.delete: {name: u}]
  users: [{iam.user.put: {name: item-<n>}, times: <size>}]
  no-users: [{iam.user.delete: {name: item-<n>}, times: <size>}]
  tokens: [{iam.token.create: {user: u}, times: <size>}]
  secret: [secret.put: {name: s, host: "127.0.0.1", value: v<n>}]
  runs:
    - property.schema.put:
        path: <dir>/l
        type: application/yaml; type=pipeline
        value: "[event.listen: {key: run, path: <dir>/e}, log: Hello]"
    - {event.send: {key: run, about: <dir>/e}, times: <size>}
    - {pipeline.run.list: {pipeline: <dir>/l, status: done}, until: <size>, keep: id}
  failure:
    - property.schema.put:
        path: <dir>/l
        type: application/yaml; type=pipeline
        value: "[event.listen: {key: run, path: <dir>/e}, assert: {true: false}]"
    - event.send: {key: run, about: <dir>/e}
  parked: [{pipeline.run.list: {pipeline: <dir>/l, status: failed}, until: 1, keep: id}]

cases:
  # Flow
  - {command: event.listen, note: no command, sizes: payload, steps: [], sends: [text]}
  - {call: {assert: {expect: <items>, actual: <items>}}, sizes: items}
  - {call: {body.set: {value: <items>}}, sizes: items, expect: item-<size>}
  - {call: {var.set: {key: x, value: <items>}}, sizes: items}
  - {call: {vars: {x: <items>, y: "${vars.x.size()}"}}, sizes: items}
  - {call: {fields.add: {input: <items>, label: "${id}!"}}, sizes: items, expect: item-<size>!}
  - {call: {log: {message: <text>, level: debug}}, sizes: value}
  - {command: if, steps: [if: {true: "${2 > 3}"}, body.set: more, if.else, body.set: less, if.end], expect: less}
  - {command: foreach, sizes: items, steps: [foreach: {in: <items>}, body.set: "${vars.item.id}", foreach.end],
     expect: item-<size>}
  - {command: foreach, note: a read each, sizes: folder, given: [folder], expect: item-<size>,
     steps: [foreach: {in: <items>}, property.value.get: {path: "<dir>/a/${vars.item.id}"}, foreach.end]}
  - {command: foreach, note: a write each, sizes: folder, given: [folder],
     steps: [foreach: {in: <items>}, property.put: {path: "<dir>/a/${vars.item.id}", value: "${vars.item}"}, foreach.end]}
  - {command: finally, steps: [body.set: first, finally, body.set: last]}
  - {command: exit, note: before finally, steps: [exit, assert: {true: false}, finally, body.set: last]}
  - {call: {command.list: {}}, expect: property.put}

  # One property
  - {call: {property.schema.put: {path: <dir>/<n>, value: <text>}}, note: create, sizes: value, rest: PUT /<dir>/<n>}
  - {call: {property.put: {path: <dir>/p, value: <text>}}, sizes: value, given: [value], rest: PUT /<dir>/p}
  - {call: {property.value.get: {path: <dir>/p}}, sizes: value, given: [value], rest: GET /<dir>/p}
  - {call: {property.get: {path: <dir>/p}}, sizes: value, given: [value]}
  - {call: {property.get: {uuid: <uuid>}}, note: by uuid, sizes: value,
     given: [value, {property.get: {path: <dir>/p}, keep: uuid}]}
  - {call: {property.get: {path: <dir>/p, revision: <revision>}}, note: oldest revision, sizes: history, expect: Hello,
     given: [property, {property.get: {path: <dir>/p}, keep: revision}, history]}
  - {call: {property.exists: {path: <dir>/p}}, sizes: value, given: [value], expect: "true", rest: HEAD /<dir>/p}
  - {call: {property.history: {path: <dir>/p}}, sizes: history, given: [history], expect: version-<size>}
  - {call: {property.rollback: {path: <dir>/p, revision: <revision>}}, sizes: value, before: [value],
     given: [value, {property.get: {path: <dir>/p}, keep: revision}]}
  - {call: {property.schema.delete: {path: <dir>/p}}, sizes: value, before: [value], expect: '"deleted":1',
     rest: DELETE /<dir>/p}
  - {call: {property.restore: {path: <dir>/p}}, sizes: value, given: [value], before: [trashed]}
  - {call: {property.copy: {path: <dir>/p, to: <dir>/<n>}}, sizes: value, given: [value]}
  - {call: {property.move: {path: <dir>/p, to: <dir>/<n>}}, sizes: value, before: [value]}
  - {call: {property.tag.put: {path: <dir>/p, tags: {n: v<n>}}}, sizes: value, given: [value]}
  - {call: {property.tag.list: {path: <dir>/p}}, sizes: value, expect: blue,
     given: [value, property.tag.put: {path: <dir>/p, tags: {team: blue}}]}
  - {call: {property.lock.put: {path: <dir>/p}}, sizes: value, given: [value],
     after: [property.lock.remove: {path: <dir>/p}]}
  - {call: {property.lock.get: {path: <dir>/p}}, sizes: value, given: [value, lock], expect: user}
  - {call: {property.lock.remove: {path: <dir>/p}}, sizes: value, given: [value], before: [lock]}

  # Folders
  - {call: {property.list: {pattern: <dir>/a/**}}, sizes: folder, given: [folder], before: [change], expect: item-<size>,
     rest: "GET ?pattern=<dir>/a/**"}
  - {call: {property.list: {pattern: <dir>/a/**}}, note: unchanged, sizes: folder, given: [folder], expect: item-<size>,
     rest: "GET ?pattern=<dir>/a/**"}
  - {call: {property.value.list: {pattern: <dir>/a/**}}, sizes: folder, given: [folder], before: [change],
     expect: item-<size>}
  - {call: {property.path.list: {pattern: <dir>/a/**}}, sizes: folder, given: [folder], before: [change],
     expect: item-<size>}
  - {call: {property.path.children: {pattern: <dir>/a}}, sizes: folder, given: [folder], before: [change],
     expect: item-<size>}
  - {call: {property.search: {pathFilter: <dir>/a/**, valueFilter: item}}, sizes: folder, given: [folder],
     expect: item-<size>}
  - {call: {property.search: {valueFilter: 1 needle}}, note: one in the whole store,
     given: [property.schema.put: {path: <dir>/p, value: 1 needle}], expect: <dir>/p}
  - {call: {property.query: {from: <dir>/a/*}}, note: every row, sizes: folder, given: [folder], expect: item-<size>}
  - {call: {property.query: {from: <dir>/a/*, where: "value::json ->> 'id' = 'item-7'"}}, note: one row, sizes: folder,
     given: [folder], expect: item-7}
  - {call: {property.query: {from: <dir>/a/*, where: "value::json ->> 'id' = 'item-7'"}}, note: one row by index,
     sizes: folder, given: [folder, index], end: [no-index], expect: item-7}
  - {call: {property.index.put: {pattern: <dir>/a/*, field: id}}, sizes: folder, given: [folder], after: [no-index]}
  - {call: {property.index.list: {}}, given: [index], end: [no-index], expect: <dir>}
  - {call: {property.index.delete: {pattern: <dir>/a/*, field: id}}, sizes: folder, given: [folder], before: [index],
     expect: '"deleted":1'}
  - {call: {property.export: {pattern: <dir>/a/**}}, sizes: folder, given: [folder], expect: item-<size>}
  - {call: {property.export: {pattern: <dir>/p}}, note: attachment, sizes: file, given: [property, file], expect: chunk}
  - {call: {property.import: {input: <envelopes>}}, sizes: folder, expect: '"created":<size>',
     after: [property.delete: {pattern: <dir>/a/**}]}
  - {call: {property.copy: {path: <dir>/a/**, to: <dir>/b}}, sizes: folder, given: [folder], expect: ":<size>",
     after: [property.delete: {pattern: <dir>/b/**}]}
  - {call: {property.move: {path: <dir>/a/**, to: <dir>/b}}, sizes: folder, given: [folder], expect: ":<size>",
     after: [property.move: {path: <dir>/b/**, to: <dir>/a}]}
  - {call: {property.schema.delete: {pattern: <dir>/a/**}}, sizes: folder, before: [folder], expect: '"deleted":<size>'}
  - {call: {property.trash.list: {pattern: <dir>/a/**}}, sizes: folder, given: [folder, trash], expect: item-<size>,
     before: [property.schema.put: {path: <dir>/a/live, value: v<n>}]}
  - {call: {property.trash.empty: {pattern: <dir>/a/**}}, sizes: folder, before: [folder, trash], expect: ":<size>"}

  # Attachments
  - {call: {property.attachment.put: {path: <dir>/p, name: f, input: <text>}}, sizes: file, given: [property]}
  - {call: {property.attachment.chunk.put: {path: <dir>/p, name: f, index: 0, input: <text>}}, sizes: file,
     given: [property, upload]}
  - {call: {property.attachment.checksum: {path: <dir>/p, name: f, checksum: <checksum>}}, sizes: file,
     given: [property], before: [upload, chunk]}
  - {call: {property.attachment.content: {path: <dir>/p, name: f}}, sizes: file, given: [property, file]}
  - {call: {property.attachment.chunk.content: {path: <dir>/p, name: f, index: 0}}, sizes: file, given: [property, file]}
  - {call: {property.attachment.get: {path: <dir>/p, name: f}}, sizes: file, given: [property, file], expect: ":<size>"}
  - {call: {property.attachment.list: {path: <dir>/p}}, sizes: entries, given: [property, files], expect: item-<size>}
  - {call: {property.attachment.delete: {path: <dir>/p, name: f}}, sizes: file, given: [property], before: [file]}

  # Data stores
  - {call: {datastore.create: {type: kkv, id: s, location: <dir>}}, after: [no-store]}
  - {call: {datastore.list: {location: <dir>}}, sizes: entries, expect: item-<size>,
     given: [{datastore.create: {type: kkv, id: item-<n>, location: <dir>}, times: <size>}],
     end: [{datastore.delete: {id: item-<n>, location: <dir>}, times: <size>}]}
  - {call: {datastore.write: {id: s, location: <dir>, value: <pairs>}}, note: kkv, sizes: items, given: [kkv],
     end: [no-store]}
  - {call: {datastore.write: {id: s, location: <dir>, value: <items>}}, note: json, sizes: items, given: [json],
     end: [no-store]}
  - {call: {datastore.read: {id: s, location: <dir>}}, note: kkv, sizes: items, given: [kkv, pairs], end: [no-store],
     expect: item-<size>}
  - {call: {datastore.read: {id: s, location: <dir>, topKey: top, secondKey: item-7}}, note: one pair, sizes: items,
     given: [kkv, pairs], end: [no-store], expect: item-7}
  - {call: {datastore.read: {id: s, location: <dir>}}, note: json, sizes: items, given: [json, document],
     end: [no-store], expect: item-<size>}
  - {call: {datastore.clear: {id: s, location: <dir>}}, sizes: items, given: [kkv], before: [pairs], end: [no-store]}
  - {call: {datastore.delete: {id: s, location: <dir>}}, sizes: items, before: [kkv, pairs]}

  # Events and runs
  - {call: {event.send: {key: sent, payload: {text: <text>}}}, sizes: value}
  - {call: {event.list: {pattern: <dir>/a/**, after: <revision>}}, sizes: folder, expect: item-<size>,
     given: [property, {property.get: {path: <dir>/p}, keep: revision}, folder]}
  - {call: {event.list: {pattern: <dir>/p}}, note: one in the whole log, given: [property], expect: Hello}
  - {call: {pipeline.run: {path: <dir>/l, input: <items>}}, sizes: items, expect: <size>,
     given: [property.schema.put: {path: <dir>/l, type: application/yaml; type=pipeline, value: "[body.set: '${body.size()}']"}]}
  - {call: {pipeline.run.list: {pipeline: <dir>/l}}, sizes: history, given: [runs], expect: done}
  - {call: {pipeline.run.get: {id: <id>}}, sizes: history, given: [runs], expect: Hello}
  - {call: {pipeline.run.retry: {id: <id>}}, given: [failure], before: [parked], end: [parked], expect: pending}

  # Outside calls
  - {call: {http.get: {url: <mock>/<size>}}, sizes: value}
  - {call: {http.delete: {url: <mock>/2}}}
  - {call: {http.post: {url: <mock>/2, body: {text: <text>}}}, sizes: value}
  - {call: {http.put: {url: <mock>/2, body: {text: <text>}}}, sizes: value}
  - {call: {http.patch: {url: <mock>/2, body: {text: <text>}}}, sizes: value}

  # Administration
  - {call: {iam.whoami: {}}, expect: admin}
  - {call: {iam.role.put: {name: r, grants: <grants>}}, sizes: items, end: [no-role]}
  - {call: {iam.role.list: {}}, sizes: items, given: [role], end: [no-role], expect: item-<size>}
  - {call: {iam.role.delete: {name: r}}, sizes: items, before: [role]}
  - {call: {iam.user.put: {name: u, groups: g<n>}}, sizes: entries, given: [users], end: [no-user, no-users]}
  - {call: {iam.user.list: {}}, sizes: entries, given: [users], end: [no-users], expect: item-<size>}
  - {call: {iam.user.delete: {name: u}}, sizes: entries, given: [users], before: [user], end: [no-users]}
  - {call: {iam.token.create: {user: u}}, sizes: entries, given: [user, tokens], end: [no-user]}
  - {call: {iam.token.list: {user: u}}, sizes: entries, given: [user, tokens], end: [no-user], expect: created}
  - {call: {iam.token.revoke: {id: <id>}}, sizes: entries, given: [user, tokens], end: [no-user],
     before: [{iam.token.create: {user: u}, keep: id}]}
  - {call: {namespace.create: {name: n<n>}}, after: [namespace.delete: {name: n<n>}]}
  - {call: {namespace.delete: {name: n<n>}}, before: [namespace.create: {name: n<n>}]}
  - {call: {namespace.list: {}}, sizes: entries, expect: item-<size>,
     given: [{namespace.create: {name: item-<n>}, times: <size>}],
     end: [{namespace.delete: {name: item-<n>}, times: <size>}]}
  - {call: {secret.put: {name: s, host: "127.0.0.1", value: v<n>}}, end: [secret.delete: {name: s}]}
  - {call: {secret.delete: {name: s}}, before: [secret]}
  - {call: {secret.list: {}}, sizes: entries, expect: item-<size>,
     given: [{secret.put: {name: item-<n>, host: "127.0.0.1", value: v}, times: <size>}],
     end: [{secret.delete: {name: item-<n>}, times: <size>}]}
