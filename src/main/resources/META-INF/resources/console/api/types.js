// The shapes of the service's answers.

/**
 * @typedef {object} Envelope
 * @property {string} path
 * @property {string} uuid
 * @property {string | null} value
 * @property {string | null} defaultValue
 * @property {string} type
 * @property {number} created
 * @property {number | null} updated
 * @property {number | null} timeToLive
 * @property {boolean} locked
 * @property {number} revision
 * @property {Record<string, string>} tags
 * @property {string | null} schema
 * @property {boolean | null} enabled
 * @property {string | null} author
 */

/**
 * @typedef {object} StoreEvent
 * @property {string} eventKey
 * @property {number} revision
 * @property {number} timestamp
 * @property {{user: string, path?: string, reason?: string}} headers
 * @property {{origin: Envelope | string | null, target: Envelope | string | null}} payload of a `property.*` event
 */

/**
 * @typedef {object} Run
 * @property {number} id
 * @property {string} pipeline
 * @property {'pending' | 'running' | 'done' | 'failed' | 'cancelled'} status
 * @property {string | null} eventKey
 * @property {string | null} eventPath
 * @property {number | null} workingTime
 * @property {number} attempts
 * @property {string | null} error
 * @property {number | null} started
 * @property {number | null} finished
 */

/**
 * @typedef {object} Command
 * @property {string} name
 * @property {string[]} aliases
 * @property {string} summary
 * @property {boolean} step whether a pipeline can use it
 * @property {Parameter[]} parameters
 * @property {string} example
 */

/** @typedef {{command: string, line: number, count: number, nanos: number}} Step */
/** @typedef {{level: string, message: string}} LogLine */
/** @typedef {{name: string, description: string, required: boolean}} Parameter */
/** @typedef {{path: string, revision: number}} Written */
/** @typedef {{path: string, uuid: string, type: string, trashed: number}} Trashed */
/** @typedef {{ts: number, ttl: number | null, type: string, name: string | null, details: string | null}} Lock */
/** @typedef {{name: string, contentType: string, length: number, checksum: string | null}} Attachment */
/** @typedef {{name: string, namespace: string, roles: string[], groups: string[], revision: number}} User */
/** @typedef {Omit<User, 'revision'> & {administrator: boolean}} Me */
/** @typedef {{pattern: string, allow: string[], deny: string[]}} Grant */
/** @typedef {{name: string, grants: Grant[], revision: number}} Role */
/** @typedef {{id: string, user: string, created: number, expires: number | null}} Token */
/** @typedef {{name: string, status: string, data?: Record<string, unknown>}} HealthCheck */

/**
 * What each command that the console uses answers.
 * @typedef {{
 *   'command.list': Command[],
 *   'iam.role.delete': unknown,
 *   'iam.role.list': Role[],
 *   'iam.role.put': unknown,
 *   'iam.token.create': {id: string, token: string},
 *   'iam.token.list': Token[],
 *   'iam.token.revoke': unknown,
 *   'iam.user.delete': unknown,
 *   'iam.user.list': User[],
 *   'iam.user.put': unknown,
 *   'namespace.list': {name: string}[],
 *   'pipeline.run.cancel': {cancelled: number},
 *   'pipeline.run.get': Run & {steps: Step[], log: LogLine[]},
 *   'pipeline.run.list': Run[],
 *   'pipeline.run.retry': unknown,
 *   'property.attachment.delete': unknown,
 *   'property.attachment.list': Attachment[],
 *   'property.copy': {copied: number},
 *   'property.delete': {deleted: number},
 *   'property.get': Envelope,
 *   'property.history': StoreEvent[],
 *   'property.lock.get': Lock | null,
 *   'property.lock.put': Written,
 *   'property.lock.remove': Written,
 *   'property.move': {moved: number},
 *   'property.path.children': string[],
 *   'property.path.list': string[],
 *   'property.put': Written,
 *   'property.query': unknown[],
 *   'property.restore': Written,
 *   'property.rollback': Written,
 *   'property.schema.put': Written,
 *   'property.search': Envelope[],
 *   'property.trash.empty': {deleted: number},
 *   'property.trash.list': Trashed[],
 * }} Results
 */

export {};
