-- A data folder as this format saved it. Never change this file; add one for each new format.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0014');
CREATE TABLE attachments (
	owner TEXT NOT NULL, 
	script_id TEXT NOT NULL, 
	file TEXT NOT NULL, 
	name TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	PRIMARY KEY (owner, script_id, file)
);
CREATE TABLE audio_parts (
	file TEXT NOT NULL, 
	part INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (file, part)
);
INSERT INTO "audio_parts" VALUES('d204347005b1ca9ad64a596b4724cfe4.mp3',0,X'FFF380C400000000000000000058696E670000000F00000006000004C8005B5B5B5B5B5B5B5B5B5B5B5B5B5B5B5B909090909090909090909090909090909096969696969696969696969696969696A4A4A4A4A4A4A4A4A4A4A4A4A4A4A4A4A4E5E5E5E5E5E5E5E5E5E5E5E5E5E5E5E5E5FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF0000003C4C414D45332E313030046E000000000000000015082402A3210001CC000004C8B2B2A387000000000000000000000000000000000000000000000000000000000000000000000000000000FFF3B0C4002138668C3F4F00010BD6DBB7E699A65BC9D9733ADCD48680B7836C01D80070016027899996CEC8F1E3C78F22000787878FFFC0CFFCC7FFFE067447FFE6FFFCC47FF819FFF1C03FF8067FFCE01FFC467FFEC03FF0030F0F0F0F00000000030F0F0F0F00000000030F0F0F1E000000008C3C3C3C3C000000000C3C3C3C3C0000000118787878F00000011B0F0F1E00B0000050900700601C000004060400C110C8C3F0C2688029778C0209CCBD300C54BECC00018D182E9B30105A37CC5831545A38DC0A0E110C67079768182A072681A9E174858C593C1BCC0DB206D6264F17B88E4356864518E49D15F8A0842C4345CA2E56494E8FC870E70E713245480997FFE4588B18974BA645E2F23FFFF974BA645E2F225D2EA4924B47FFFFFF2EA45E36598A2A4925A2D4BFFFFFFFF656BD25ACC5248C9144C5248BD5F70044A0000ACBB51794A73222C05D86A92D46E532F80064C00004DCB96335AD32E1501702FB9409C4359F42A00100FFF380C4DB2ADB6EAB1F9D9A40500080F036371789818010057140491FC804832401932FC1C908842630AC173725E93268D638537D05138E39E981998A6029D6860995600700A178CC8362C0CD236031E0540B11B8011AC1B6A061F0581A2CC0065C21818F41DE1F720A23F14703188980C2C1B03048100C2E16F8C885B30B4B1DA1AAC0C7465030E8E80C8E58030913403469FC46E488B8C4FE5A20E2DE0629210081E8141601844600845A00824001117FCF13E44CD0DC934132B80B84C0102009828024120000A068000050081800FFF310C4F205283ECF01D10001081B27FFF7DF7F0F9C3140B904FFF320C4EA05B056CF015000007E1F20C809FC4101BC2A62941A230BFFFFFFFCA8552B1509D278F13A5E352E97912E9918FFFFFFFFF390C4FA438C0EBEFF9DA86DFFFFE6264B313874C4E19989819AD0335A066981D5009DFF6DC062399451D3AA16C25426C64C462573EDC14EA1B19855AF756DC17A150D24A86EA782A7B2A0B4B3C153D950581A0EE2206B8347A222C1DA8F089F1128F5478458894FA8F711751EE22EA3DCB24C414D45332E313030AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAFFF340C4E314286E705FCF0000AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA');
CREATE TABLE backups (
	owner TEXT NOT NULL, 
	made_at BIGINT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	PRIMARY KEY (owner, made_at, fingerprint)
);
INSERT INTO "backups" VALUES('first',1800000000000,'ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff');
CREATE TABLE box (
	room_id TEXT NOT NULL, 
	step INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	text TEXT, 
	choice INTEGER, 
	share TEXT, score DOUBLE, 
	PRIMARY KEY (room_id, step, "key"), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "box" VALUES('a7ee5199a9789402',1,'8dcff5069905d7174711a4b7ee9498caff6933ffe07fb4a1f8d7588bfa56bce6',NULL,1,NULL,NULL);
CREATE TABLE change_sums (
	room_id TEXT NOT NULL, 
	step INTEGER NOT NULL, 
	total BIGINT NOT NULL, 
	squares BIGINT NOT NULL, 
	PRIMARY KEY (room_id, step), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE changes (
	room_id TEXT NOT NULL, 
	step INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	sealed BIGINT NOT NULL, 
	PRIMARY KEY (room_id, step, "key"), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE check_ins (
	room_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (room_id, id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE courses (
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	code TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	classes TEXT NOT NULL, 
	sponsor_words TEXT DEFAULT '' NOT NULL, takes_questions BOOLEAN DEFAULT 1 NOT NULL, replies_tag TEXT DEFAULT '' NOT NULL, help_contact TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (code)
);
CREATE TABLE facilitators (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	key_hash TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (key_hash)
);
CREATE TABLE home_choices (
	owner TEXT NOT NULL, 
	script_id TEXT NOT NULL, 
	homework TEXT DEFAULT '' NOT NULL, 
	practices TEXT, prompts TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (owner, script_id)
);
INSERT INTO "home_choices" VALUES('first','0c55d0449ce235dd','Sit daily.',NULL,'What was pleasant?');
CREATE TABLE inbox (
	inbox_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	text TEXT NOT NULL, 
	may_share BOOLEAN NOT NULL, 
	reply TEXT, 
	shared_with TEXT, 
	PRIMARY KEY (inbox_id, "key")
)
 WITHOUT ROWID

;
INSERT INTO "inbox" VALUES('inbox_a7ee5199a9789402','abababababababababababababababab','Is it normal to fall asleep?',0,'It is.',NULL);
CREATE TABLE makings (
	owner TEXT NOT NULL, 
	script_id TEXT NOT NULL, 
	id TEXT NOT NULL, 
	voice TEXT NOT NULL, 
	download BOOLEAN NOT NULL, pace TEXT DEFAULT 'usual' NOT NULL, 
	PRIMARY KEY (owner, script_id)
);
CREATE TABLE new_pictures (
	owner TEXT NOT NULL, 
	file TEXT NOT NULL, 
	added_at BIGINT NOT NULL, 
	PRIMARY KEY (owner, file)
);
CREATE TABLE preferences (
	owner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (owner, name)
);
INSERT INTO "preferences" VALUES('first','samples','shown');
CREATE TABLE recordings (
	owner TEXT NOT NULL, 
	script_id TEXT NOT NULL, 
	file TEXT NOT NULL, 
	recording TEXT NOT NULL, practice TEXT, 
	PRIMARY KEY (owner, script_id)
);
INSERT INTO "recordings" VALUES('first','0c55d0449ce235dd','d204347005b1ca9ad64a596b4724cfe4.mp3','{"file":"d204347005b1ca9ad64a596b4724cfe4.mp3","voice":"uploaded","length":100,"size":1224,"made_from":"","pace":"usual"}',NULL);
CREATE TABLE released (
	room_id TEXT NOT NULL, 
	step INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	text TEXT, 
	choice INTEGER, 
	share TEXT, 
	starred BOOLEAN DEFAULT 0 NOT NULL, 
	hidden BOOLEAN DEFAULT 0 NOT NULL, 
	theme_id TEXT, score DOUBLE, by_hand BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (room_id, step, "key"), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "released" VALUES('a7ee5199a9789402',0,'bc5d2869317a2732eda23a9cc40df77ba1ca4bd042997fe6cc4cd9cb8fe484db','Warm',NULL,'group',0,0,'7f9cef59009f8bec',NULL,0);
CREATE TABLE remotes (
	key_hash TEXT NOT NULL, 
	room_id TEXT NOT NULL, public_key TEXT, 
	PRIMARY KEY (key_hash), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "remotes" VALUES('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','a7ee5199a9789402','bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb');
CREATE TABLE room_attachments (
	room_id TEXT NOT NULL, 
	file TEXT NOT NULL, 
	name TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	PRIMARY KEY (room_id, file), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
CREATE TABLE room_pictures (
	room_id TEXT NOT NULL, 
	file TEXT NOT NULL, 
	PRIMARY KEY (room_id, file), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
CREATE TABLE room_practices (
	room_id TEXT NOT NULL, 
	script_id TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	file TEXT, 
	recording TEXT, 
	practice TEXT, 
	PRIMARY KEY (room_id, script_id), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "room_practices" VALUES('a7ee5199a9789402','0c55d0449ce235dd',0,'d204347005b1ca9ad64a596b4724cfe4.mp3','{"file":"d204347005b1ca9ad64a596b4724cfe4.mp3","voice":"uploaded","length":100,"size":1224,"made_from":""}',NULL);
CREATE TABLE rooms (
	id TEXT NOT NULL, 
	code TEXT NOT NULL, 
	room_pass TEXT NOT NULL, 
	opened_at BIGINT NOT NULL, 
	expires_at BIGINT, 
	revision INTEGER NOT NULL, 
	progress TEXT NOT NULL, 
	"plan" TEXT NOT NULL, 
	notes TEXT DEFAULT '' NOT NULL, owner TEXT DEFAULT 'first' NOT NULL, sponsor_words TEXT DEFAULT '' NOT NULL, most_phones INTEGER, review_tag TEXT DEFAULT '' NOT NULL, title TEXT DEFAULT '' NOT NULL, script_id TEXT DEFAULT '' NOT NULL, rehearsal BOOLEAN DEFAULT 0 NOT NULL, started BOOLEAN DEFAULT 0 NOT NULL, ended BOOLEAN DEFAULT 0 NOT NULL, course_id TEXT, shared BOOLEAN DEFAULT 0 NOT NULL, measures TEXT DEFAULT '[]' NOT NULL, reported TEXT DEFAULT '[]' NOT NULL, homework TEXT, home_tag TEXT DEFAULT '' NOT NULL, prompts TEXT DEFAULT '' NOT NULL, takes_questions BOOLEAN DEFAULT 1 NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (code), 
	UNIQUE (room_pass)
);
INSERT INTO "rooms" VALUES('a7ee5199a9789402','G64H5N','3temS_V2egqo1SiKZq4IAWNi0RRVcxjl',1800000000000,NULL,6,'{"state":"held","anchor":{"step":1,"part":0,"starts":1800000000000,"extra":0,"played":null},"held_at":1800000000000,"questions":{"0":"released","1":"open"},"spent":{"0":0,"1":0},"spent_until":1800000000000,"added":[],"detours":[],"showing":null,"rung_at":null,"locked":false,"dimmed":false,"blanked":false,"check_ins":false,"help_contact":"","blank_revision":0,"wall_language":"","wifi":null,"wall_revision":0,"ran_out":false,"started_at":1800000000000,"skipped":[4],"stretched":{"2":60000}}','{"id":"a7ee5199a9789402","code":"G64H5N","room_pass":"3temS_V2egqo1SiKZq4IAWNi0RRVcxjl","script_id":"0c55d0449ce235dd","title":"Evening","credit":"","language":"","steps":[{"kind":"reflect","text":"Well?","note":"","section":"","pace":null},{"kind":"poll","text":"Which?","note":"","section":"","pace":null,"options":["A","B"]},{"kind":"activity","text":"Why?","note":"","section":"Talk","pace":"timed","seconds":300.0},{"kind":"word","text":"One word","note":"","section":"Talk","pace":"timed"},{"kind":"recess","text":"","note":"","section":"Tea","pace":"timed","seconds":300.0}],"pace":{"name":"led","words_a_minute":100},"minimum":1,"opened_at":1800000000000,"expires_at":null,"rehearsal":false,"is_class":true}','Slower.','first','',0,'1f1c8a46ca15e95f','Evening','0c55d0449ce235dd',0,1,0,NULL,0,'[]','[]','Sit daily.','','What was pleasant?',1);
CREATE TABLE script_pictures (
	script_id TEXT NOT NULL, 
	file TEXT NOT NULL, 
	PRIMARY KEY (script_id, file), 
	FOREIGN KEY(script_id) REFERENCES scripts (id) ON DELETE CASCADE
);
CREATE TABLE script_versions (
	script_id TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	saved_at BIGINT NOT NULL, 
	text TEXT NOT NULL, pins TEXT DEFAULT '{}' NOT NULL, 
	PRIMARY KEY (script_id, version), 
	FOREIGN KEY(script_id) REFERENCES scripts (id) ON DELETE CASCADE
);
CREATE TABLE scripts (
	id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	length BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	saved_at BIGINT NOT NULL, owner TEXT DEFAULT 'first' NOT NULL, description TEXT, language TEXT DEFAULT '' NOT NULL, is_class BOOLEAN DEFAULT 0 NOT NULL, pins TEXT DEFAULT '{}' NOT NULL, deleted_at BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "scripts" VALUES('0c55d0449ce235dd','Evening','# Evening
[reflect] Well?
[poll] Which?
- A
- B

## Talk
[pace timed]
[activity 5 min] Why?
[word] One word
## Tea
[recess 5 min]',690000,1,1800000000000,'first','Talk · Tea','',1,'{}',NULL);
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE shown (
	room_id TEXT NOT NULL, 
	showing TEXT NOT NULL, 
	PRIMARY KEY (room_id)
);
CREATE TABLE takes (
	owner TEXT NOT NULL, 
	script_id TEXT NOT NULL, 
	words TEXT NOT NULL, 
	file TEXT NOT NULL, 
	PRIMARY KEY (owner, script_id, words)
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
INSERT INTO "themes" VALUES('7f9cef59009f8bec','a7ee5199a9789402',0,1,'Ease',0,0);
CREATE INDEX rooms_by_expiry ON rooms (expires_at);
CREATE INDEX rooms_by_age ON rooms (owner, rehearsal, opened_at, id, ended, started, script_id);
CREATE INDEX themes_by_room ON themes (room_id);
CREATE INDEX rooms_by_course ON rooms (course_id, opened_at);
CREATE INDEX room_practices_by_file ON room_practices (file);
CREATE INDEX scripts_by_deletion ON scripts (deleted_at);
CREATE INDEX script_pictures_by_file ON script_pictures (file);
CREATE INDEX room_pictures_by_file ON room_pictures (file);
COMMIT;
