-- Written by 2174c40: one practice problem, a mock exam that was handed in, and one that ran out.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('2');
CREATE TABLE answers (
	seat_id INTEGER NOT NULL, 
	part TEXT NOT NULL, 
	text TEXT NOT NULL, 
	collected BOOLEAN NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (seat_id, part), 
	CONSTRAINT fk_answers_seat_id FOREIGN KEY(seat_id) REFERENCES seats (id) ON DELETE CASCADE
);
INSERT INTO "answers" VALUES(1,'pool.output','[[39, 46], [44, 48]]',0);
INSERT INTO "answers" VALUES(1,'claim.answer','false',0);
INSERT INTO "answers" VALUES(2,'pool.output','[[39, 36], [47, 45]]',0);
INSERT INTO "answers" VALUES(2,'claim.answer','false',0);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	minute INTEGER NOT NULL, 
	count INTEGER NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (name, minute)
);
CREATE TABLE exams (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	purpose TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	blueprint TEXT NOT NULL, 
	outline JSON NOT NULL, 
	record TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	assigned BOOLEAN NOT NULL, 
	for_all BOOLEAN NOT NULL, 
	deadline DOUBLE, 
	minutes INTEGER, 
	attempts INTEGER, 
	released BOOLEAN NOT NULL
);
INSERT INTO "exams" VALUES(1,'mock','Mock',1.79873496728933763505e+09,'title: Mock
questions: [{id: pool, kind: pooling, level: easy, marks: 4}, {id: claim, kind: concept, options: {type: true-false}, marks: 2}]','{"format": 1, "title": "Mock", "language": "en", "seed": "9aab79e0fcfade6a", "makeup": "", "recipes": {"pool": {"digest": "caf22c6f0525674d", "redrawn": 0}, "claim": {"digest": "94d577026d40b511", "redrawn": 0}}, "avoided": []}','{}',0,1,1,NULL,5,1,0);
CREATE TABLE exercises (
	slug TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	level TEXT NOT NULL, 
	problem JSON NOT NULL, 
	CONSTRAINT pk_exercises PRIMARY KEY (slug)
);
INSERT INTO "exercises" VALUES('fnn.easy.a','fnn','easy','{"kind": "fnn", "given": {"input": [3, 1], "layers": [{"weights": [[1, 1], [1, -1], [-2, -1]], "bias": [1, 2, 1], "activation": "relu", "slope": 0.01}, {"weights": [[2, 2, 2], [-2, 1, 1]], "bias": [2, -2], "activation": "relu", "slope": 0.01}], "decimals": 3}, "parts": {"z1": 2, "a1": 1, "z2": 2, "a2": 1}}');
INSERT INTO "exercises" VALUES('pooling.mock.102174a99a41','pooling','easy','{"kind": "pooling", "given": {"input": [[29, 34, 7, 35], [12, 39, 46, 41], [44, 6, 48, 9], [25, 21, 20, 11]], "window": 2, "stride": 2, "mode": "max", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 4}}');
INSERT INTO "exercises" VALUES('concept-productions.mock.fadd222325799db99742','concept-productions','medium','{"kind": "concept", "given": {"id": "productions-call", "topic": "productions", "level": "medium", "type": "true-false", "text": {"en": "In a basic production system, rules pass on their results by calling one another directly, like subroutines.", "zh": "\u5728\u57fa\u672c\u7684\u4ea7\u751f\u5f0f\u7cfb\u7edf\u4e2d\uff0c\u89c4\u5219\u4e4b\u95f4\u50cf\u5b50\u7a0b\u5e8f\u90a3\u6837\u901a\u8fc7\u76f4\u63a5\u76f8\u4e92\u8c03\u7528\u6765\u4f20\u9012\u7ed3\u679c\u3002"}, "answer": "false", "explanation": {"en": "Rules do not call one another. One rule changes the global database, and that may allow another to match.", "zh": "\u89c4\u5219\u4e4b\u95f4\u4e0d\u80fd\u76f4\u63a5\u8c03\u7528\u3002\u4e00\u6761\u89c4\u5219\u901a\u8fc7\u6539\u53d8\u7efc\u5408\u6570\u636e\u5e93\uff0c\u4f7f\u5176\u4ed6\u89c4\u5219\u6709\u53ef\u80fd\u5f97\u5230\u5339\u914d\u3002"}, "facts": ["production-modular"]}, "parts": {"answer": 2}}');
CREATE TABLE lti_activities (
	"key" TEXT NOT NULL, 
	title TEXT NOT NULL, 
	blueprint TEXT NOT NULL, 
	platform_id INTEGER NOT NULL, 
	maximum DOUBLE NOT NULL, 
	terms JSON NOT NULL, 
	CONSTRAINT pk_lti_activities PRIMARY KEY ("key"), 
	CONSTRAINT fk_lti_activities_platform_id FOREIGN KEY(platform_id) REFERENCES lti_platforms (id) ON DELETE CASCADE
);
CREATE TABLE lti_links (
	exam_id INTEGER NOT NULL, 
	platform_id INTEGER NOT NULL, 
	activity_key TEXT NOT NULL, 
	context TEXT NOT NULL, 
	resource TEXT NOT NULL, 
	line_item TEXT NOT NULL, 
	members_url TEXT NOT NULL, 
	CONSTRAINT pk_lti_links PRIMARY KEY (exam_id), 
	CONSTRAINT fk_lti_links_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lti_links_platform_id FOREIGN KEY(platform_id) REFERENCES lti_platforms (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lti_links_activity_key FOREIGN KEY(activity_key) REFERENCES lti_activities ("key") ON DELETE CASCADE, 
	CONSTRAINT uq_lti_links_activity_key UNIQUE (activity_key, context, resource)
);
CREATE TABLE lti_platforms (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	issuer TEXT NOT NULL, 
	client_id TEXT NOT NULL, 
	deployments TEXT NOT NULL, 
	login_url TEXT NOT NULL, 
	token_url TEXT NOT NULL, 
	keys_url TEXT NOT NULL, 
	audience TEXT NOT NULL, 
	shares_banks BOOLEAN NOT NULL, 
	CONSTRAINT uq_lti_platforms_issuer UNIQUE (issuer, client_id)
);
CREATE TABLE lti_scores (
	exam_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	cause TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	due DOUBLE NOT NULL, 
	leased_until DOUBLE NOT NULL, 
	stamp DOUBLE NOT NULL, 
	given DOUBLE, 
	maximum DOUBLE, 
	taken BOOLEAN NOT NULL, 
	CONSTRAINT pk_lti_scores PRIMARY KEY (exam_id, user_id), 
	CONSTRAINT fk_lti_scores_exam_id FOREIGN KEY(exam_id) REFERENCES lti_links (exam_id) ON DELETE CASCADE, 
	CONSTRAINT fk_lti_scores_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE TABLE lti_tickets (
	token TEXT NOT NULL, 
	expires DOUBLE NOT NULL, 
	data JSON NOT NULL, 
	CONSTRAINT pk_lti_tickets PRIMARY KEY (token)
);
CREATE TABLE papers (
	id INTEGER NOT NULL, 
	exam_id INTEGER NOT NULL, 
	code TEXT NOT NULL, 
	problems JSON NOT NULL, 
	imprints TEXT NOT NULL, 
	CONSTRAINT pk_papers PRIMARY KEY (id), 
	CONSTRAINT fk_papers_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE, 
	CONSTRAINT uq_papers_exam_id UNIQUE (exam_id, code)
);
INSERT INTO "papers" VALUES(1,1,'P001','[{"question": "pool", "kind": "pooling", "given": {"input": [[29, 34, 7, 35], [12, 39, 46, 41], [44, 6, 48, 9], [25, 21, 20, 11]], "window": 2, "stride": 2, "mode": "max", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 4}}, {"question": "claim", "kind": "concept", "given": {"id": "productions-call", "topic": "productions", "level": "medium", "type": "true-false", "text": {"en": "In a basic production system, rules pass on their results by calling one another directly, like subroutines.", "zh": "\u5728\u57fa\u672c\u7684\u4ea7\u751f\u5f0f\u7cfb\u7edf\u4e2d\uff0c\u89c4\u5219\u4e4b\u95f4\u50cf\u5b50\u7a0b\u5e8f\u90a3\u6837\u901a\u8fc7\u76f4\u63a5\u76f8\u4e92\u8c03\u7528\u6765\u4f20\u9012\u7ed3\u679c\u3002"}, "answer": "false", "explanation": {"en": "Rules do not call one another. One rule changes the global database, and that may allow another to match.", "zh": "\u89c4\u5219\u4e4b\u95f4\u4e0d\u80fd\u76f4\u63a5\u8c03\u7528\u3002\u4e00\u6761\u89c4\u5219\u901a\u8fc7\u6539\u53d8\u7efc\u5408\u6570\u636e\u5e93\uff0c\u4f7f\u5176\u4ed6\u89c4\u5219\u6709\u53ef\u80fd\u5f97\u5230\u5339\u914d\u3002"}, "facts": ["production-modular"]}, "parts": {"answer": 2}}]','d02d974112165031 fadd222351f1902e');
INSERT INTO "papers" VALUES(2,1,'P002','[{"question": "pool", "kind": "pooling", "given": {"input": [[39, 10, 16, 36], [17, 22, 25, 15], [38, 9, 26, 40], [42, 47, 18, 45]], "window": 2, "stride": 2, "mode": "max", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 4}}, {"question": "claim", "kind": "concept", "given": {"id": "productions-call", "topic": "productions", "level": "medium", "type": "true-false", "text": {"en": "In a basic production system, rules pass on their results by calling one another directly, like subroutines.", "zh": "\u5728\u57fa\u672c\u7684\u4ea7\u751f\u5f0f\u7cfb\u7edf\u4e2d\uff0c\u89c4\u5219\u4e4b\u95f4\u50cf\u5b50\u7a0b\u5e8f\u90a3\u6837\u901a\u8fc7\u76f4\u63a5\u76f8\u4e92\u8c03\u7528\u6765\u4f20\u9012\u7ed3\u679c\u3002"}, "answer": "false", "explanation": {"en": "Rules do not call one another. One rule changes the global database, and that may allow another to match.", "zh": "\u89c4\u5219\u4e4b\u95f4\u4e0d\u80fd\u76f4\u63a5\u8c03\u7528\u3002\u4e00\u6761\u89c4\u5219\u901a\u8fc7\u6539\u53d8\u7efc\u5408\u6570\u636e\u5e93\uff0c\u4f7f\u5176\u4ed6\u89c4\u5219\u6709\u53ef\u80fd\u5f97\u5230\u5339\u914d\u3002"}, "facts": ["production-modular"]}, "parts": {"answer": 2}}]','86b3287861f04e2e fadd222351f1902e');
CREATE TABLE pictures (
	source TEXT NOT NULL, 
	width DOUBLE NOT NULL, 
	height DOUBLE NOT NULL, 
	image BLOB NOT NULL, 
	CONSTRAINT pk_pictures PRIMARY KEY (source)
);
CREATE TABLE seats (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	exam_id INTEGER NOT NULL, 
	user_id INTEGER, 
	attempt INTEGER NOT NULL, 
	student TEXT NOT NULL, 
	name TEXT NOT NULL, 
	"group" TEXT NOT NULL, 
	paper TEXT NOT NULL, 
	deadline DOUBLE, 
	started DOUBLE, 
	submitted DOUBLE, 
	collected BOOLEAN NOT NULL, reported INTEGER, 
	CONSTRAINT fk_seats_exam_id FOREIGN KEY(exam_id) REFERENCES exams (id) ON DELETE CASCADE, 
	CONSTRAINT fk_seats_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE SET NULL, 
	CONSTRAINT uq_seats_exam_id UNIQUE (exam_id, student)
);
INSERT INTO "seats" VALUES(1,1,2,1,'solo','','','P001',NULL,1.79873496876759171483e+09,1.79873496882617378228e+09,0,NULL);
INSERT INTO "seats" VALUES(2,1,2,2,'solo#2','','','P002',NULL,1.79873136893412303928e+09,NULL,0,NULL);
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
CREATE TABLE steps (
	id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	slug TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	action TEXT NOT NULL, 
	part TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	status TEXT NOT NULL, 
	share DOUBLE NOT NULL, 
	weight DOUBLE NOT NULL, 
	mistake TEXT NOT NULL, 
	CONSTRAINT pk_steps PRIMARY KEY (id), 
	CONSTRAINT fk_steps_slug FOREIGN KEY(slug) REFERENCES exercises (slug), 
	CONSTRAINT fk_steps_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_steps_user_id UNIQUE (user_id, slug, number)
);
INSERT INTO "steps" VALUES(1,2,'fnn.easy.a',0,1.79873496855637693405e+09,'first','z1','[5, 4, -6]','correct',1.0,3.33333333333333314829e-01,'');
INSERT INTO "steps" VALUES(2,2,'fnn.easy.a',1,1.79873496858076381684e+09,'first','a1','[5, 4, 0]','correct',1.0,1.66666666666666657414e-01,'');
INSERT INTO "steps" VALUES(3,2,'fnn.easy.a',2,1.79873496861289310457e+09,'first','z2','[20, -8]','correct',1.0,3.33333333333333314829e-01,'');
INSERT INTO "steps" VALUES(4,2,'fnn.easy.a',3,1.79873496864098358157e+09,'first','a2','[20, 0]','correct',1.0,1.66666666666666657414e-01,'');
INSERT INTO "steps" VALUES(5,2,'fnn.easy.a',4,1.79873496866473221774e+09,'free','a2','','blank',0.0,1.66666666666666657414e-01,'');
INSERT INTO "steps" VALUES(6,2,'pooling.mock.102174a99a41',0,1.79873496885127115247e+09,'first','output','[[39, 46], [44, 48]]','correct',1.0,1.0,'');
INSERT INTO "steps" VALUES(7,2,'concept-productions.mock.fadd222325799db99742',0,1.79873496887594580646e+09,'first','answer','false','correct',1.0,1.0,'');
CREATE TABLE uploads (
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	data BLOB NOT NULL, 
	for_practice BOOLEAN NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (name)
);
CREATE TABLE users (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	role TEXT NOT NULL, 
	login TEXT NOT NULL, 
	name TEXT NOT NULL, 
	"group" TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	CONSTRAINT uq_users_role UNIQUE (role, login)
);
INSERT INTO "users" VALUES(1,'teacher','teacher','','','');
INSERT INTO "users" VALUES(2,'solo','','','','');
CREATE TABLE visits (
	token TEXT NOT NULL, 
	user_id INTEGER NOT NULL, 
	expires DOUBLE NOT NULL, 
	CONSTRAINT pk_visits PRIMARY KEY (token), 
	CONSTRAINT fk_visits_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
CREATE INDEX ix_seats_user_id ON seats (user_id);
CREATE INDEX ix_steps_at ON steps (at);
CREATE INDEX ix_steps_user_id ON steps (user_id, id);
CREATE INDEX ix_visits_user_id ON visits (user_id);
CREATE INDEX ix_lti_tickets_expires ON lti_tickets (expires);
CREATE INDEX ix_lti_scores_state ON lti_scores (state);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('users',2);
INSERT INTO "sqlite_sequence" VALUES('exams',1);
INSERT INTO "sqlite_sequence" VALUES('seats',2);
COMMIT;
