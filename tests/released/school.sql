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
INSERT INTO "answers" VALUES(4,'pool.output','1.5 3.5',1);
INSERT INTO "answers" VALUES(5,'pool.output','1.5 4',1);
INSERT INTO "answers" VALUES(5,'why.answer','因为',1);
INSERT INTO "answers" VALUES(6,'pool.output','1.5 3.5',0);
INSERT INTO "answers" VALUES(7,'pool.output','2',0);
INSERT INTO "answers" VALUES(7,'why.answer','',0);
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
INSERT INTO "exams" VALUES(1,'paper','Midterm',1.7987344339305279255e+09,'title: Midterm
questions:
- {id: pick, kind: concept, count: 2, marks: 2, options: {type: single}}
- {id: pool, kind: pooling, marks: 3, given: {input: [[1, 2, 3, 4]], window: [1, 2], mode: average}}
- {id: net, kind: fnn, level: easy, marks: 6}
- {id: why, kind: concept, marks: 4, given: {type: short, text: Explain., answer: Model words.}}
- {id: tree, kind: alpha-beta, level: easy, marks: 7}
','{"format": 1, "title": "Midterm", "language": "en", "seed": "1e6e9c9c68476474", "makeup": "", "recipes": {"pick-1": {"digest": "950e3713ad58a3a4", "redrawn": 0}, "pick-2": {"digest": "950e3713ad58a3a4", "redrawn": 0}, "pool": {"digest": "8fcc3190362520e3", "redrawn": 0}, "net": {"digest": "54718029b73595e8", "redrawn": 0}, "why": {"digest": "98fb4d8d49c86909", "redrawn": 0}, "tree": {"digest": "244304f5f18c4b54", "redrawn": 0}}, "avoided": []}','{"format":1,"scripts":{"001":{"answers":{"pick-1.answer":"C","pick-2.answer":"B","pool.output":"[1.5, 3.5]","net.z1":"[9, -4, 2]","net.a1":"[9, 0, 2]","net.z2":"[-3, 4]","net.a2":"[0, 4]","tree.value":"16","tree.move":"C","tree.pruned":"L, M","tree.nodes":"A=16, B=12, C=16, D≤4","why.answer":"Because."},"doubts":{}},"002":{"answers":{"pick-1.answer":"B","pick-2.answer":"D","pool.output":"9 7","net.z1":"[-4, 6, 3]","net.a1":"[0, 6, 3]","net.z2":"[7, -11]","net.a2":"[7, 0]","tree.value":"9","tree.move":"B","tree.pruned":"I, J, M","tree.nodes":"A=9, B=9, C≤3, D≤7"},"doubts":{}}},"swaps":{},"marks":{},"rulings":{"001":{"why":{"share":"3/4","by":"teacher","comment":"","reading":"","paper":"P001","answer":"","source":""}}},"seen":{},"strays":[],"rules":{},"sitters":{},"variants":{},"log":[{"when":"2026-12-31T16:27:14+00:00","who":"teacher","why":"typed.csv","student":"001","what":"answers","before":"","after":"12"},{"when":"2026-12-31T16:27:14+00:00","who":"teacher","why":"typed.csv","student":"002","what":"answers","before":"","after":"11"},{"when":"2026-12-31T16:27:14+00:00","who":"teacher","why":"read","student":"001","what":"why","before":"","after":"3"},{"when":"2026-12-31T16:27:14+00:00","who":"teacher","why":"read","student":"001","what":"total","before":"20","after":"23"}],"results":[{"student":"001","name":"林晓","group":"智能1班","paper":"P001","questions":{"pick-1":{"score":"2","max":"2","parts":{"answer":{"answer":"C","status":"correct","score":"2","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"pick-2":{"score":"2","max":"2","parts":{"answer":{"answer":"B","status":"correct","score":"2","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"pool":{"score":"3","max":"3","parts":{"output":{"answer":"[1.5, 3.5]","status":"correct","score":"3","max":"3","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"net":{"score":"6","max":"6","parts":{"z1":{"answer":"[9, -4, 2]","status":"correct","score":"2","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"a1":{"answer":"[9, 0, 2]","status":"correct","score":"1","max":"1","feedback":{"en":"","zh":""},"mistake":null,"by":""},"z2":{"answer":"[-3, 4]","status":"correct","score":"2","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"a2":{"answer":"[0, 4]","status":"correct","score":"1","max":"1","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"why":{"score":"3","max":"4","parts":{},"to_review":0,"remark":{"en":"","zh":""},"by":"teacher"},"tree":{"score":"7","max":"7","parts":{"value":{"answer":"16","status":"correct","score":"3/2","max":"3/2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"move":{"answer":"C","status":"correct","score":"1/2","max":"1/2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"pruned":{"answer":"L, M","status":"correct","score":"5/2","max":"5/2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"nodes":{"answer":"A=16, B=12, C=16, D≤4","status":"correct","score":"5/2","max":"5/2","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""}}},{"student":"002","name":"<b>Bo","group":"智能1班","paper":"P002","questions":{"pick-1":{"score":"2","max":"2","parts":{"answer":{"answer":"B","status":"correct","score":"2","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"pick-2":{"score":"2","max":"2","parts":{"answer":{"answer":"D","status":"correct","score":"2","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"pool":{"score":"0","max":"3","parts":{"output":{"answer":"9 7","status":"wrong","score":"0","max":"3","feedback":{"en":"Read as [9, 7]. Right entries: 0 of 2. Wrong: entry 1, entry 2.","zh":"识别为 [9, 7]。2 个元素中有 0 个正确。错误位置：第 1 个、第 2 个。"},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"net":{"score":"6","max":"6","parts":{"z1":{"answer":"[-4, 6, 3]","status":"correct","score":"2","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"a1":{"answer":"[0, 6, 3]","status":"correct","score":"1","max":"1","feedback":{"en":"","zh":""},"mistake":null,"by":""},"z2":{"answer":"[7, -11]","status":"correct","score":"2","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"a2":{"answer":"[7, 0]","status":"correct","score":"1","max":"1","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"why":{"score":"0","max":"4","parts":{"answer":{"answer":"","status":"blank","score":"0","max":"4","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"tree":{"score":"7","max":"7","parts":{"value":{"answer":"9","status":"correct","score":"3/2","max":"3/2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"move":{"answer":"B","status":"correct","score":"1/2","max":"1/2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"pruned":{"answer":"I, J, M","status":"correct","score":"5/2","max":"5/2","feedback":{"en":"","zh":""},"mistake":null,"by":""},"nodes":{"answer":"A=9, B=9, C≤3, D≤7","status":"correct","score":"5/2","max":"5/2","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""}}},{"student":"003","name":"=1+1","group":"智能2班","paper":"P003","questions":{}}]}',2,0,0,NULL,NULL,1,0);
INSERT INTO "exams" VALUES(2,'paper','Homework',1.79873443411425089832e+09,'title: Homework
questions:
- {id: pool, kind: pooling, marks: 4, given: {input: [[1, 2, 3, 4]], window: [1, 2], mode: average}}
- {id: why, kind: concept, marks: 2, given: {type: short, text: Explain., answer: Model words.}}
','{"format": 1, "title": "Homework", "language": "en", "seed": "da45e17fc95ef544", "makeup": "", "recipes": {"pool": {"digest": "8fcc3190362520e3", "redrawn": 0}, "why": {"digest": "98fb4d8d49c86909", "redrawn": 0}}, "avoided": []}','{"format":1,"scripts":{"001":{"answers":{"pool.output":"1.5 3.5"},"doubts":{}},"002":{"answers":{"pool.output":"1.5 4","why.answer":"因为"},"doubts":{}}},"swaps":{},"marks":{},"rulings":{},"seen":{},"strays":[],"rules":{},"sitters":{},"variants":{},"log":[{"when":"2026-12-31T16:27:14+00:00","who":"teacher","why":"answered in the browser","student":"001","what":"answers","before":"","after":"1"},{"when":"2026-12-31T16:27:14+00:00","who":"teacher","why":"answered in the browser","student":"002","what":"answers","before":"","after":"2"}],"results":[{"student":"001","name":"林晓","group":"智能1班","paper":"P001","questions":{"pool":{"score":"4","max":"4","parts":{"output":{"answer":"1.5 3.5","status":"correct","score":"4","max":"4","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"why":{"score":"0","max":"2","parts":{"answer":{"answer":"","status":"blank","score":"0","max":"2","feedback":{"en":"","zh":""},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""}}},{"student":"002","name":"<b>Bo","group":"智能1班","paper":"P002","questions":{"pool":{"score":"2","max":"4","parts":{"output":{"answer":"1.5 4","status":"partial","score":"2","max":"4","feedback":{"en":"Read as [1.5, 4]. Right entries: 1 of 2. Wrong: entry 2.","zh":"识别为 [1.5, 4]。2 个元素中有 1 个正确。错误位置：第 2 个。"},"mistake":null,"by":""}},"to_review":0,"remark":{"en":"","zh":""},"by":""},"why":{"score":null,"max":"2","parts":{"answer":{"answer":"因为","status":"review","score":null,"max":"2","feedback":{"en":"A model answer: “Model words.” A person will mark this answer.","zh":"参考答案：“Model words.”此答案将由教师评阅。"},"mistake":null,"by":""}},"to_review":1,"remark":{"en":"","zh":""},"by":""}}},{"student":"003","name":"=1+1","group":"智能2班","paper":"P003","questions":{}}]}',1,1,1,1798734374.28798,NULL,1,0);
INSERT INTO "exams" VALUES(3,'lms','<b>Quiz · Course 1',1.79873443536914420131e+09,'
questions:
- {id: pool, kind: pooling, marks: 4, given: {input: [[1, 3]], window: [1, 2], mode: average}}
- {id: why, kind: concept, marks: 4, given: {type: short, text: Explain., answer: Model words.}}
','{"format": 1, "title": "Exam", "language": "en", "seed": "9e1d45132ee51cc2", "makeup": "", "recipes": {"pool": {"digest": "c68b07b6f6020335", "redrawn": 0}, "why": {"digest": "98fb4d8d49c86909", "redrawn": 0}}, "avoided": []}','{}',0,1,1,NULL,NULL,1,1);
CREATE TABLE exercises (
	slug TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	level TEXT NOT NULL, 
	problem JSON NOT NULL, 
	CONSTRAINT pk_exercises PRIMARY KEY (slug)
);
INSERT INTO "exercises" VALUES('pooling.easy.a','pooling','easy','{"kind": "pooling", "given": {"input": [[16, 49, 26, 35], [37, 19, 20, 14], [46, 42, 17, 38], [47, 31, 33, 24]], "window": 2, "stride": 2, "mode": "max", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 1}}');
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
INSERT INTO "lti_activities" VALUES('72b4c145a1e5b4906791c0333559e1d6','<b>Quiz','
questions:
- {id: pool, kind: pooling, marks: 4, given: {input: [[1, 3]], window: [1, 2], mode: average}}
- {id: why, kind: concept, marks: 4, given: {type: short, text: Explain., answer: Model words.}}
',1,8.0,'{"attempts": 1, "deadline": null, "minutes": null, "released": true}');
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
INSERT INTO "lti_links" VALUES(3,1,'72b4c145a1e5b4906791c0333559e1d6','1','1','http://localhost:44137/lineitems/1-1/lineitem?type_id=7','http://localhost:44137/members');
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
INSERT INTO "lti_platforms" VALUES(1,'http://localhost:44137','88309fda7b848a64','7','http://localhost:44137/auth','http://localhost:44137/token','http://localhost:44137/certs','',0);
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
INSERT INTO "lti_scores" VALUES(3,5,'sent','',0,0,0.0,0.0,1.79873443548252677916e+09,4.0,8.0,1);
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
INSERT INTO "papers" VALUES(1,1,'P001','[{"question": "pick-1", "kind": "concept", "given": {"id": "heuristic-versus-blind", "topic": "heuristic-search", "level": "easy", "type": "single", "text": {"en": "What distinguishes heuristic search from blind search?", "zh": "\u542f\u53d1\u5f0f\u641c\u7d22\u533a\u522b\u4e8e\u76f2\u76ee\u641c\u7d22\u7684\u7279\u70b9\u662f\u4ec0\u4e48\uff1f"}, "right": [{"en": "It uses problem knowledge to pick promising nodes", "zh": "\u5229\u7528\u95ee\u9898\u672c\u8eab\u7684\u4fe1\u606f\u9009\u62e9\u6709\u5e0c\u671b\u7684\u7ed3\u70b9"}], "wrong": [{"en": "It keeps a record of the nodes already expanded", "zh": "\u8bb0\u5f55\u5df2\u7ecf\u6269\u5c55\u8fc7\u7684\u7ed3\u70b9"}, {"en": "It works back from the goal to the initial state", "zh": "\u4ece\u76ee\u6807\u72b6\u6001\u5411\u521d\u59cb\u72b6\u6001\u53cd\u5411\u641c\u7d22"}, {"en": "It expands the nodes in order of their depth", "zh": "\u6309\u7167\u7ed3\u70b9\u7684\u6df1\u5ea6\u4f9d\u6b21\u8fdb\u884c\u6269\u5c55"}], "explanation": {"en": "A heuristic uses knowledge of the particular problem to order the search. Blind search may also record visited nodes or run backwards.", "zh": "\u542f\u53d1\u5f0f\u641c\u7d22\u5229\u7528\u5177\u4f53\u95ee\u9898\u7684\u7279\u5f81\u4fe1\u606f\u5b89\u6392\u641c\u7d22\u987a\u5e8f\uff1b\u76f2\u76ee\u641c\u7d22\u540c\u6837\u53ef\u4ee5\u8bb0\u5f55\u5df2\u8bbf\u95ee\u7684\u7ed3\u70b9\u6216\u53cd\u5411\u8fdb\u884c\u3002"}, "order": [1, 2, 0, 3], "facts": ["heuristic-definition"]}, "parts": {"answer": 2}}, {"question": "pick-2", "kind": "concept", "given": {"id": "pooling-parameter-total", "topic": "pooling", "level": "medium", "type": "single", "text": {"en": "A max-pooling layer with a 2 \u00d7 2 window is applied to 16 channels. How many learnable parameters does it have?", "zh": "\u67d0\u6700\u5927\u6c60\u5316\u5c42\u7684\u7a97\u53e3\u4e3a 2 \u00d7 2\uff0c\u8f93\u5165\u6709 16 \u4e2a\u901a\u9053\u3002\u8be5\u5c42\u6709\u591a\u5c11\u4e2a\u53ef\u5b66\u4e60\u7684\u53c2\u6570\uff1f"}, "right": ["0"], "wrong": ["4", "16", "64"], "explanation": {"en": "Taking a maximum is a fixed operation with no weights or biases. The window size and stride are hyperparameters.", "zh": "\u53d6\u6700\u5927\u503c\u662f\u56fa\u5b9a\u7684\u8fd0\u7b97\uff0c\u6ca1\u6709\u6743\u91cd\u548c\u504f\u7f6e\uff1b\u7a97\u53e3\u5927\u5c0f\u548c\u6b65\u957f\u5c5e\u4e8e\u8d85\u53c2\u6570\u3002"}, "order": [1, 0, 2, 3], "facts": ["pooling-no-parameters"]}, "parts": {"answer": 2}}, {"question": "pool", "kind": "pooling", "given": {"input": [[1, 2, 3, 4]], "window": [1, 2], "stride": [1, 2], "mode": "average", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 3}}, {"question": "net", "kind": "fnn", "given": {"input": [3, 2], "layers": [{"weights": [[2, 1], [-1, -1], [1, -1]], "bias": [1, 1, 1], "activation": "relu", "slope": 0.01}, {"weights": [[-1, 1, 2], [1, -2, -2]], "bias": [2, -1], "activation": "relu", "slope": 0.01}], "decimals": 3}, "parts": {"z1": 2, "a1": 1, "z2": 2, "a2": 1}}, {"question": "why", "kind": "concept", "given": {"topic": "general", "level": "medium", "type": "short", "text": "Explain.", "answer": "Model words."}, "parts": {"answer": 4}}, {"question": "tree", "kind": "alpha-beta", "given": {"tree": [[14, 12, 18], [16, 17, 19], [4, 11, 13]], "root": "max", "cut_on_equal": true}, "parts": {"value": 1.5, "move": 0.5, "pruned": 2.5, "nodes": 2.5}}]','ab842ed0eb401397 a399925555edf96d 513a4a1f1ecd0ec2 ac2cd9ad17bc4532 2c60626549099e04 cd9308ba20dbf351');
INSERT INTO "papers" VALUES(2,1,'P002','[{"question": "pick-1", "kind": "concept", "given": {"id": "games-opponent", "topic": "games", "level": "easy", "type": "single", "text": {"en": "What does minimax search assume about the opponent?", "zh": "\u6781\u5927\u6781\u5c0f\u641c\u7d22\u5bf9\u5bf9\u624b\u4f5c\u4e86\u4ec0\u4e48\u5047\u8bbe\uff1f"}, "right": [{"en": "The opponent picks the move that is best for itself", "zh": "\u5bf9\u624b\u9009\u62e9\u5bf9\u5b83\u81ea\u5df1\u6700\u6709\u5229\u7684\u8d70\u6cd5"}], "wrong": [{"en": "The opponent picks a legal move at random", "zh": "\u5bf9\u624b\u968f\u673a\u9009\u62e9\u4e00\u79cd\u5408\u6cd5\u7684\u8d70\u6cd5"}, {"en": "The opponent repeats its moves from earlier games", "zh": "\u5bf9\u624b\u91cd\u590d\u5b83\u5728\u4ee5\u5f80\u5bf9\u5c40\u4e2d\u91c7\u7528\u8fc7\u7684\u8d70\u6cd5"}, {"en": "The opponent picks the move that is best for both", "zh": "\u5bf9\u624b\u9009\u62e9\u5bf9\u53cc\u65b9\u90fd\u6700\u6709\u5229\u7684\u8d70\u6cd5"}], "explanation": {"en": "Minimax plans against an optimal opponent, whose gain is the player\u2019s loss.", "zh": "\u6781\u5927\u6781\u5c0f\u641c\u7d22\u5047\u8bbe\u5bf9\u624b\u91c7\u53d6\u6700\u4f18\u7b56\u7565\uff0c\u800c\u5bf9\u624b\u7684\u6240\u5f97\u5c31\u662f\u5df1\u65b9\u7684\u6240\u5931\u3002"}, "order": [1, 0, 3, 2], "facts": ["minimax-opponent"], "reveals": ["minimax-backup"]}, "parts": {"answer": 2}}, {"question": "pick-2", "kind": "concept", "given": {"id": "productions-conflict", "topic": "productions", "level": "medium", "type": "single", "text": {"en": "The conditions of several rules match the current facts, and a production system must choose one to fire. What is this step called?", "zh": "\u82e5\u6709\u591a\u6761\u89c4\u5219\u7684\u524d\u63d0\u540c\u65f6\u4e0e\u5f53\u524d\u4e8b\u5b9e\u5339\u914d\uff0c\u4ea7\u751f\u5f0f\u7cfb\u7edf\u987b\u4ece\u4e2d\u9009\u51fa\u4e00\u6761\u6267\u884c\u3002\u8fd9\u4e00\u6b65\u79f0\u4e3a\u4ec0\u4e48\uff1f"}, "right": [{"en": "Conflict resolution", "zh": "\u51b2\u7a81\u6d88\u89e3"}], "wrong": [{"en": "Pattern matching", "zh": "\u6a21\u5f0f\u5339\u914d"}, {"en": "Backward chaining", "zh": "\u9006\u5411\u63a8\u7406"}, {"en": "Knowledge acquisition", "zh": "\u77e5\u8bc6\u83b7\u53d6"}], "explanation": {"en": "Matching finds the rules that could fire, and conflict resolution chooses among them, for example by priority.", "zh": "\u5339\u914d\u8d1f\u8d23\u627e\u51fa\u53ef\u7528\u7684\u89c4\u5219\uff0c\u51b2\u7a81\u6d88\u89e3\u518d\u6309\u4f18\u5148\u7ea7\u7b49\u7b56\u7565\u4ece\u4e2d\u9009\u51fa\u4e00\u6761\u3002"}, "order": [1, 3, 2, 0], "facts": ["production-conflict"], "reveals": ["production-cycle", "production-direction"], "revealed_by": ["production-rules"]}, "parts": {"answer": 2}}, {"question": "pool", "kind": "pooling", "given": {"input": [[1, 2, 3, 4]], "window": [1, 2], "stride": [1, 2], "mode": "average", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 3}}, {"question": "net", "kind": "fnn", "given": {"input": [3, -1], "layers": [{"weights": [[-1, -1], [1, -1], [1, 1]], "bias": [-2, 2, 1], "activation": "relu", "slope": 0.01}, {"weights": [[1, 1, 1], [-2, -1, -1]], "bias": [-2, -2], "activation": "relu", "slope": 0.01}], "decimals": 3}, "parts": {"z1": 2, "a1": 1, "z2": 2, "a2": 1}}, {"question": "why", "kind": "concept", "given": {"topic": "general", "level": "medium", "type": "short", "text": "Explain.", "answer": "Model words."}, "parts": {"answer": 4}}, {"question": "tree", "kind": "alpha-beta", "given": {"tree": [[19, 10, 9], [3, 11, 16], [15, 7, 20]], "root": "max", "cut_on_equal": true}, "parts": {"value": 1.5, "move": 0.5, "pruned": 2.5, "nodes": 2.5}}]','a76886b8a29d9333 e0c541178de93084 513a4a1f1ecd0ec2 46ed2c8a7199e871 2c60626549099e04 fa9bb8b810f72c2a');
INSERT INTO "papers" VALUES(3,1,'P003','[{"question": "pick-1", "kind": "concept", "given": {"id": "seq2seq-typical-task", "topic": "seq2seq", "level": "easy", "type": "single", "text": {"en": "Which task most needs a Seq2Seq model?", "zh": "\u4e0b\u5217\u54ea\u9879\u4efb\u52a1\u6700\u9700\u8981\u4f7f\u7528 Seq2Seq \u6a21\u578b\uff1f"}, "right": [{"en": "Translating a Chinese sentence into English", "zh": "\u628a\u4e00\u4e2a\u4e2d\u6587\u53e5\u5b50\u7ffb\u8bd1\u6210\u82f1\u6587\u53e5\u5b50"}], "wrong": [{"en": "Deciding whether an email is spam", "zh": "\u5224\u65ad\u4e00\u5c01\u90ae\u4ef6\u662f\u5426\u4e3a\u5783\u573e\u90ae\u4ef6"}, {"en": "Predicting a house''s price from its area", "zh": "\u6839\u636e\u623f\u5c4b\u9762\u79ef\u9884\u6d4b\u5176\u552e\u4ef7"}, {"en": "Recognising one handwritten digit", "zh": "\u8bc6\u522b\u56fe\u7247\u4e2d\u7684\u4e00\u4e2a\u624b\u5199\u6570\u5b57"}], "explanation": {"en": "Translation maps one sequence to another. Spam detection reads a sequence but outputs a single label.", "zh": "\u673a\u5668\u7ffb\u8bd1\u628a\u4e00\u4e2a\u5e8f\u5217\u6620\u5c04\u4e3a\u53e6\u4e00\u4e2a\u5e8f\u5217\uff1b\u5783\u573e\u90ae\u4ef6\u8bc6\u522b\u867d\u7136\u8bfb\u5165\u5e8f\u5217\uff0c\u4f46\u53ea\u8f93\u51fa\u4e00\u4e2a\u7c7b\u522b\u3002"}, "order": [2, 0, 1, 3], "facts": ["seq2seq-tasks"], "reveals": ["seq2seq-lengths"]}, "parts": {"answer": 2}}, {"question": "pick-2", "kind": "concept", "given": {"id": "unification-apply", "topic": "unification", "level": "medium", "type": "single", "text": {"en": "Here t/x puts the term t in place of the variable x. A substitution makes its replacements at once. What results from applying {f(y)/x, a/y} to P(x, y)?", "zh": "\u8bb0\u53f7 t/x \u8868\u793a\u7528\u9879 t \u66ff\u6362\u53d8\u5143 x\uff0c\u5404\u9879\u66ff\u6362\u540c\u65f6\u8fdb\u884c\u3002\u5bf9 P(x, y) \u65bd\u884c\u7f6e\u6362 {f(y)/x, a/y}\uff0c\u7ed3\u679c\u662f\u4ec0\u4e48\uff1f"}, "right": ["P(f(y), a)"], "wrong": ["P(f(a), a)", "P(f(y), y)", "P(a, f(y))"], "explanation": {"en": "The replacements are made simultaneously, so the y brought in by f(y) is not replaced again.", "zh": "\u7f6e\u6362\u4e2d\u7684\u5404\u4e2a\u66ff\u6362\u662f\u540c\u65f6\u8fdb\u884c\u7684\uff0c\u7531 f(y) \u5f15\u5165\u7684 y \u4e0d\u518d\u88ab\u66ff\u6362\u3002"}, "order": [2, 1, 3, 0], "facts": ["unify-apply"]}, "parts": {"answer": 2}}, {"question": "pool", "kind": "pooling", "given": {"input": [[1, 2, 3, 4]], "window": [1, 2], "stride": [1, 2], "mode": "average", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 3}}, {"question": "net", "kind": "fnn", "given": {"input": [2, 1], "layers": [{"weights": [[1, 1], [2, -1], [-1, -2]], "bias": [-2, 2, 1], "activation": "relu", "slope": 0.01}, {"weights": [[-2, -1, -1], [2, 1, -1]], "bias": [1, 2], "activation": "relu", "slope": 0.01}], "decimals": 3}, "parts": {"z1": 2, "a1": 1, "z2": 2, "a2": 1}}, {"question": "why", "kind": "concept", "given": {"topic": "general", "level": "medium", "type": "short", "text": "Explain.", "answer": "Model words."}, "parts": {"answer": 4}}, {"question": "tree", "kind": "alpha-beta", "given": {"tree": [[14, 13, 11], [20, 9, 2], [4, 3, 18]], "root": "max", "cut_on_equal": true}, "parts": {"value": 1.5, "move": 0.5, "pruned": 2.5, "nodes": 2.5}}]','b62a1be1a64696a5 e8ee50ec469ed267 513a4a1f1ecd0ec2 2bb4e39e9cacc0a2 2c60626549099e04 517e3d40614ae4cf');
INSERT INTO "papers" VALUES(4,2,'P001','[{"question": "pool", "kind": "pooling", "given": {"input": [[1, 2, 3, 4]], "window": [1, 2], "stride": [1, 2], "mode": "average", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 4}}, {"question": "why", "kind": "concept", "given": {"topic": "general", "level": "medium", "type": "short", "text": "Explain.", "answer": "Model words."}, "parts": {"answer": 2}}]','513a4a1f1ecd0ec2 2c60626549099e04');
INSERT INTO "papers" VALUES(5,2,'P002','[{"question": "pool", "kind": "pooling", "given": {"input": [[1, 2, 3, 4]], "window": [1, 2], "stride": [1, 2], "mode": "average", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 4}}, {"question": "why", "kind": "concept", "given": {"topic": "general", "level": "medium", "type": "short", "text": "Explain.", "answer": "Model words."}, "parts": {"answer": 2}}]','513a4a1f1ecd0ec2 2c60626549099e04');
INSERT INTO "papers" VALUES(6,2,'P003','[{"question": "pool", "kind": "pooling", "given": {"input": [[1, 2, 3, 4]], "window": [1, 2], "stride": [1, 2], "mode": "average", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 4}}, {"question": "why", "kind": "concept", "given": {"topic": "general", "level": "medium", "type": "short", "text": "Explain.", "answer": "Model words."}, "parts": {"answer": 2}}]','513a4a1f1ecd0ec2 2c60626549099e04');
INSERT INTO "papers" VALUES(7,3,'P001','[{"question": "pool", "kind": "pooling", "given": {"input": [[1, 3]], "window": [1, 2], "stride": [1, 2], "mode": "average", "padding": 0, "ceil": false, "decimals": 3}, "parts": {"output": 4}}, {"question": "why", "kind": "concept", "given": {"topic": "general", "level": "medium", "type": "short", "text": "Explain.", "answer": "Model words."}, "parts": {"answer": 4}}]','44cbf809649c0c08 2c60626549099e04');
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
INSERT INTO "seats" VALUES(1,1,2,1,'001','林晓','智能1班','P001',NULL,NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES(2,1,3,1,'002','<b>Bo','智能1班','P002',NULL,NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES(3,1,4,1,'003','=1+1','智能2班','P003',NULL,NULL,NULL,0,NULL);
INSERT INTO "seats" VALUES(4,2,2,1,'001','林晓','智能1班','P001',NULL,1.79873443416330218314e+09,1.79873443418293428421e+09,1,NULL);
INSERT INTO "seats" VALUES(5,2,3,1,'002','<b>Bo','智能1班','P002',NULL,1.79873443421621227265e+09,1.79873443422489738465e+09,1,NULL);
INSERT INTO "seats" VALUES(6,2,4,1,'003','=1+1','智能2班','P003',1.79873443529026699064e+09,1.79873443425597977643e+09,NULL,0,NULL);
INSERT INTO "seats" VALUES(7,3,5,1,'lms1-3','林晓','','P001',NULL,1.79873443540099477765e+09,1.79873443546494770047e+09,0,0);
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
INSERT INTO "steps" VALUES(1,2,'pooling.easy.a',0,1.79873443456730961798e+09,'first','output','[[49, 35], [47, 38]]','correct',1.0,1.0,'');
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
INSERT INTO "users" VALUES(1,'teacher','teacher','','','x');
INSERT INTO "users" VALUES(2,'student','001','林晓','智能1班','x');
INSERT INTO "users" VALUES(3,'student','002','<b>Bo','智能1班','x');
INSERT INTO "users" VALUES(4,'student','003','=1+1','智能2班','x');
INSERT INTO "users" VALUES(5,'lms','lms1-3','林晓','','');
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
INSERT INTO "sqlite_sequence" VALUES('users',5);
INSERT INTO "sqlite_sequence" VALUES('exams',3);
INSERT INTO "sqlite_sequence" VALUES('seats',7);
INSERT INTO "sqlite_sequence" VALUES('lti_platforms',1);
COMMIT;
