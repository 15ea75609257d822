# => ["0.00000003", "{\"n\":0.00000003}", "0.00000003"]
pipeline:
  - property.schema.put: {path: "%%/a", value: "${0.00000001 * 3}", tags: {n: "${0.00000001 * 3}"}}
  - property.schema.put: {path: "%%/b", value: {n: 0.00000003}}
  - set: "${ {@property.get('%%/a').value, @property.get('%%/b').value, @property.get('%%/a').tags.n} }"
