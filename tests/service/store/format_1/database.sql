-- Written by Pairwright 0.1.0. Never change or regenerate it: later versions must open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE api_keys (
	id VARCHAR(12) NOT NULL,
	name VARCHAR(64) NOT NULL,
	digest VARCHAR(64) NOT NULL,
	created_at DATETIME NOT NULL,
	revoked_at DATETIME,
	PRIMARY KEY (id)
);
INSERT INTO "api_keys" VALUES('000000000000','local','03bb2cafb6a73518f1f19e2a6cb83ac9b5b3f9ef778ad686bbac487ccea6cbe2','2026-12-25 07:12:25.480395',NULL);
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('36b2d951-0aab-40a3-8041-3c2e3c200bd2','1',1798182745000,1798182745000,'pairwright');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE event_changes (
	event_id VARCHAR(24) NOT NULL,
	version INTEGER NOT NULL,
	made_at DATETIME NOT NULL,
	action VARCHAR(32) NOT NULL,
	detail TEXT NOT NULL,
	scopes TEXT NOT NULL,
	differences TEXT NOT NULL,
	undone BOOLEAN NOT NULL,
	PRIMARY KEY (event_id, version),
	FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE
);
INSERT INTO "event_changes" VALUES('d695394a961e8b7f512de6bb',1,'2026-12-25 07:12:42.209092','create','{"name": "Club night"}','[[]]','[]',0);
INSERT INTO "event_changes" VALUES('d695394a961e8b7f512de6bb',2,'2026-12-25 07:12:42.300853','pair','{"rounds": {"club-night": 2}}','[["sections", "club-night"]]','[{"path": ["sections", 0, "tournament", "rounds", 1], "before": [], "after": [{"games": [{"table": 1, "white": "cy", "black": "ana", "result": null}], "byes": [{"player": "bo", "kind": "pairing"}]}]}, {"path": ["sections", 0, "draft"], "after": true}, {"path": ["sections", 0, "proof"], "after": {"solver": "cpsat", "status": "optimal", "criteria": {"bye": 0, "score-gap": 0, "floats": 0, "colours": 0, "seeding": 0}, "warnings": []}}]',0);
CREATE TABLE events (
	id VARCHAR(24) NOT NULL,
	owner VARCHAR(64) NOT NULL,
	name TEXT NOT NULL,
	public BOOLEAN NOT NULL,
	version INTEGER NOT NULL,
	changed_at DATETIME NOT NULL,
	content TEXT NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES('d695394a961e8b7f512de6bb','local','Club night',0,2,'2026-12-25 07:12:42.298574','{"format":1,"name":"Club night","sections":[{"id":"club-night","draft":true,"proof":{"solver":"cpsat","status":"optimal","criteria":{"bye":0,"score-gap":0,"floats":0,"colours":0,"seeding":0},"warnings":[]},"tournament":{"format":1,"name":"Club night","game":"chess","system":"weighted","total_rounds":5,"players":[{"id":"ana","name":"Ana","rating":2100,"club":"Torre","country":"ES"},{"id":"bo","name":"Bo"},{"id":"cy","name":"Cy"}],"rounds":[{"games":[{"white":"ana","black":"bo","result":"1-0"}],"byes":[{"player":"cy","kind":"pairing"}]},{"games":[{"table":1,"white":"cy","black":"ana","result":null}],"byes":[{"player":"bo","kind":"pairing"}]}]}}]}');
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE job_outcomes (
	job_id VARCHAR(24) NOT NULL,
	position INTEGER NOT NULL,
	sequence INTEGER NOT NULL,
	failed BOOLEAN NOT NULL,
	ok BOOLEAN NOT NULL,
	media_type TEXT NOT NULL,
	suffix TEXT NOT NULL,
	warnings JSON NOT NULL,
	data BLOB NOT NULL,
	PRIMARY KEY (job_id, position),
	CONSTRAINT uq_job_outcomes_sequence UNIQUE (job_id, sequence),
	FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE
);
INSERT INTO "job_outcomes" VALUES('c841867ffdc69f2186d67668',0,1,0,1,'application/json','.json','[]',X'7B22726F756E64223A322C2273797374656D223A227765696768746564222C22736F6C766572223A226370736174222C22737461747573223A226F7074696D616C222C2267616D6573223A5B7B227461626C65223A312C227768697465223A226379222C22626C61636B223A22616E61227D5D2C2262796573223A5B7B22706C61796572223A22626F222C226B696E64223A2270616972696E67227D5D2C226372697465726961223A7B22627965223A302C2273636F72652D676170223A302C22666C6F617473223A302C22636F6C6F757273223A302C2273656564696E67223A307D2C227761726E696E6773223A5B5D7D0A');
INSERT INTO "job_outcomes" VALUES('c841867ffdc69f2186d67668',1,2,1,0,'application/json','.error.json','[]',X'7B0A202022636F6465223A2022696E76616C69642D6669656C64222C0A202022706172616D73223A207B0A202020202270617468223A2022706C6179657273222C0A2020202022726561736F6E223A202274686973206669656C642069732072657175697265642E20416464206974220A20207D2C0A2020226D657373616765223A2022706C61796572733A2074686973206669656C642069732072657175697265642E204164642069742E222C0A2020226669656C64223A2022706C6179657273222C0A20202264657461696C73223A205B5D0A7D');
CREATE TABLE job_sections (
	job_id VARCHAR(24) NOT NULL,
	position INTEGER NOT NULL,
	name TEXT NOT NULL,
	stem TEXT NOT NULL,
	data BLOB NOT NULL,
	PRIMARY KEY (job_id, position),
	FOREIGN KEY(job_id) REFERENCES jobs (id) ON DELETE CASCADE
);
INSERT INTO "job_sections" VALUES('c841867ffdc69f2186d67668',0,'Club night','Club night',X'7B22666F726D6174223A312C226E616D65223A22436C7562206E69676874222C2267616D65223A226368657373222C2273797374656D223A227765696768746564222C22746F74616C5F726F756E6473223A352C22706C6179657273223A5B7B226964223A22616E61222C226E616D65223A22416E61222C22726174696E67223A323130302C22636C7562223A22546F727265222C22636F756E747279223A224553227D2C7B226964223A22626F222C226E616D65223A22426F227D2C7B226964223A226379222C226E616D65223A224379227D5D2C22726F756E6473223A5B7B2267616D6573223A5B7B227768697465223A22616E61222C22626C61636B223A22626F222C22726573756C74223A22312D30227D5D2C2262796573223A5B7B22706C61796572223A226379222C226B696E64223A2270616972696E67227D5D7D5D7D');
INSERT INTO "job_sections" VALUES('c841867ffdc69f2186d67668',1,'section-1','section-1',X'7B7D');
INSERT INTO "job_sections" VALUES('7d9281108a19fc1019bd6d90',0,'Club night','Club night',X'7B22666F726D6174223A312C226E616D65223A22436C7562206E69676874222C2267616D65223A226368657373222C2273797374656D223A227765696768746564222C22746F74616C5F726F756E6473223A352C22706C6179657273223A5B7B226964223A22616E61222C226E616D65223A22416E61222C22726174696E67223A323130302C22636C7562223A22546F727265222C22636F756E747279223A224553227D2C7B226964223A22626F222C226E616D65223A22426F227D2C7B226964223A226379222C226E616D65223A224379227D5D2C22726F756E6473223A5B7B2267616D6573223A5B7B227768697465223A22616E61222C22626C61636B223A22626F222C22726573756C74223A22312D30227D5D2C2262796573223A5B7B22706C61796572223A226379222C226B696E64223A2270616972696E67227D5D7D5D7D');
CREATE TABLE job_workers (
	id VARCHAR(24) NOT NULL,
	processes INTEGER NOT NULL,
	seen_at DATETIME NOT NULL,
	PRIMARY KEY (id)
);
CREATE TABLE jobs (
	id VARCHAR(24) NOT NULL,
	owner VARCHAR(64) NOT NULL,
	idempotency_key VARCHAR(255),
	fingerprint VARCHAR(64) NOT NULL,
	task VARCHAR(32) NOT NULL,
	options JSON NOT NULL,
	status VARCHAR(16) NOT NULL,
	total INTEGER NOT NULL,
	done INTEGER NOT NULL,
	failed INTEGER NOT NULL,
	last_sequence INTEGER NOT NULL,
	created_at DATETIME NOT NULL,
	finished_at DATETIME,
	PRIMARY KEY (id),
	CONSTRAINT uq_jobs_idempotency_key UNIQUE (owner, idempotency_key)
);
INSERT INTO "jobs" VALUES('c841867ffdc69f2186d67668','local',NULL,'ba5316b56df170930a55cb1ba6b6f2abb8c9bdacd05a4b7556772e35b9c83811','pair','{}','done',2,1,1,2,'2026-12-25 07:12:25.692395','2026-12-25 07:12:34.376794');
INSERT INTO "jobs" VALUES('7d9281108a19fc1019bd6d90','local',NULL,'0ba1117ceaa3710f0f71e024e99338e0f3e33568eadfe6a232ea25e1f06dae4a','pair','{}','queued',1,0,0,0,'2026-12-25 07:12:44.640919',NULL);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('6DC15977298771C391AAD59A053317EC','sections',NULL,2,NULL,NULL,1,0,0.2,1798182745000,1798182745423,'pairwright',NULL,NULL,NULL,NULL);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('642f5189-6def-4497-8da1-97a6c54485f1','{"namedArgs":{},"positionalArgs":["7d9281108a19fc1019bd6d90",[0]]}',1798182764000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('642f5189-6def-4497-8da1-97a6c54485f1','ENQUEUED','run_chunk',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798182764000,1798182764000,'1',NULL,NULL,NULL,0,'sections',NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'pairwright','da628e7e-812b-450c-8d0b-5c2471f73bef',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX ix_jobs_finished_at ON jobs (finished_at);
CREATE INDEX ix_events_owner ON events (owner);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
