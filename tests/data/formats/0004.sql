-- A data folder as this format saved it. Never change this file; add one for each new format.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE box (
	room_id TEXT NOT NULL, 
	step INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	text TEXT, 
	choice INTEGER, 
	share TEXT, 
	PRIMARY KEY (room_id, step, "key"), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "box" VALUES('9d436d0eebd8c398',1,'407dcf05a786bbbefc1054f2af74f080c720fd5e947677af311e80ebe437441a',NULL,1,NULL);
CREATE TABLE check_ins (
	room_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (room_id, id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE facilitators (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	key_hash TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (key_hash)
);
CREATE TABLE released (
	room_id TEXT NOT NULL, 
	step INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	text TEXT, 
	choice INTEGER, 
	share TEXT, 
	starred BOOLEAN DEFAULT 0 NOT NULL, 
	hidden BOOLEAN DEFAULT 0 NOT NULL, 
	theme_id TEXT, 
	PRIMARY KEY (room_id, step, "key"), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "released" VALUES('9d436d0eebd8c398',0,'876f7a5fe969cf12f9b9fc8acb089070aad5fed0b8f4849613616164cbdfa704','Warm',NULL,'group',0,0,'493aaa5badb08d31');
CREATE TABLE remotes (
	key_hash TEXT NOT NULL, 
	room_id TEXT NOT NULL, 
	PRIMARY KEY (key_hash), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
CREATE TABLE rooms (
	id TEXT NOT NULL, 
	code TEXT NOT NULL, 
	room_pass TEXT NOT NULL, 
	opened_at BIGINT NOT NULL, 
	expires_at BIGINT, 
	revision INTEGER NOT NULL, 
	progress TEXT NOT NULL, 
	"plan" TEXT NOT NULL, 
	notes TEXT DEFAULT '' NOT NULL, owner TEXT DEFAULT 'first' NOT NULL, sponsor_words TEXT DEFAULT '' NOT NULL, most_phones INTEGER, review_tag TEXT DEFAULT '' NOT NULL, title TEXT DEFAULT '' NOT NULL, script_id TEXT DEFAULT '' NOT NULL, rehearsal BOOLEAN DEFAULT 0 NOT NULL, started BOOLEAN DEFAULT 0 NOT NULL, ended BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (code), 
	UNIQUE (room_pass)
);
INSERT INTO "rooms" VALUES('9d436d0eebd8c398','CDBHWN','Eb10qlc0lvj8K0aOEIlfto8O88FXEvNe',1800000000000,NULL,6,'{"state":"held","anchor":{"step":1,"part":0,"starts":1800000000000,"extra":0},"held_at":1800000000000,"questions":{"0":"released","1":"open"},"spent":{"0":0,"2":0,"1":0},"spent_until":1800000000000,"added":[{"kind":"say","text":"If you like, let your eyes be open. Any posture is fine, and you can stop at any time.","note":"This is for steadying a room. Use your everyday voice. It leaves out the breath on purpose, since attending to it can feed panic.","section":"Grounding","seconds":null,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"say","text":"Press your feet gently into the floor, and feel it hold. Or press your hands together, or against your legs.","note":"The hands are for anyone who cannot feel their feet, or would rather not.","section":"Grounding","seconds":null,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"silence","text":"","note":"","section":"Grounding","seconds":15.0,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"say","text":"Look slowly around. Find three ordinary things, and name their colours to yourself.","note":"","section":"Grounding","seconds":null,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"silence","text":"","note":"","section":"Grounding","seconds":20.0,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"say","text":"Now listen. Find one sound that is near, and one that is far away.","note":"","section":"Grounding","seconds":null,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"silence","text":"","note":"","section":"Grounding","seconds":15.0,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"say","text":"Feel your feet or your hands once more. You are here, in this room, today.","note":"Afterward, give people a moment to move or drink some water.","section":"Grounding","seconds":null,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"bell","text":"","note":"","section":"Grounding","seconds":null,"max_seconds":null,"strikes":1,"speakers":0,"options":[]}],"detours":[],"showing":null,"rung_at":null,"locked":false,"dimmed":false,"blanked":false,"check_ins":false,"help_contact":"The desk"}','{"id":"9d436d0eebd8c398","code":"CDBHWN","room_pass":"Eb10qlc0lvj8K0aOEIlfto8O88FXEvNe","script_id":"24b5d36386859b11","title":"Evening","credit":"","language":"en","steps":[{"kind":"reflect","text":"Well?","note":"","section":"","seconds":null,"max_seconds":null,"strikes":0,"speakers":0,"options":[]},{"kind":"poll","text":"Which?","note":"","section":"","seconds":null,"max_seconds":null,"strikes":0,"speakers":0,"options":["A","B"]}],"pace":{"name":"led","words_a_minute":100},"minimum":1,"opened_at":1800000000000,"expires_at":null,"rehearsal":false}','Slower.','first','A steady group.',1,'','Evening','24b5d36386859b11',0,1,0);
CREATE TABLE scripts (
	id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	length BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	saved_at BIGINT NOT NULL, owner TEXT DEFAULT 'first' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "scripts" VALUES('24b5d36386859b11','Evening','# Evening
[reflect] Well?
[poll] Which?
- A
- B',60000,1,1800000000000,'first');
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE themes (
	id TEXT NOT NULL, 
	room_id TEXT NOT NULL, 
	step INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	suggested BOOLEAN NOT NULL, from_cards BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "themes" VALUES('493aaa5badb08d31','9d436d0eebd8c398',0,1,'Ease',0,0);
CREATE INDEX rooms_by_expiry ON rooms (expires_at);
CREATE INDEX rooms_by_age ON rooms (owner, rehearsal, opened_at, id, ended, started, script_id);
CREATE INDEX themes_by_room ON themes (room_id);
COMMIT;
