headers:
  description: Prices an order and takes it from the stock, or does neither.
datastores: [stock]
caches:
  products: {pattern: shop/product/*}
pipeline:
  - vars:
      product: "${cache.retrieve('products', {sku: body.sku})}"
  - assert: {true: "${vars.product != null}", message: "We do not sell ${body.sku}"}
  - assert: {true: "${(body.quantity ?: 0) > 0}", message: The quantity must be positive}
  - vars:
      left: ${stock('oslo', body.sku) - body.quantity}
  - assert: {true: "${vars.left >= 0}", message: "There is not enough ${vars.product.name}"}
  - datastore.write:
      id: stock
      value: "${ {oslo: {(body.sku): vars.left}} }"
  - fields.add:
      id: ${@text.uuid()}
      total: ${quantity * vars.product.price}
      total.type: DOUBLE
      conflict.resolution.policy: overwrite_existing
  - property.schema.put:
      path: shop/order/${body.id}
      value: ${body}
