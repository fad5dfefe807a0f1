-- One room with a lecture's questions and invented answers, as version 2 of the file stores it.
BEGIN TRANSACTION;
CREATE TABLE answers (
        code TEXT, poll INTEGER, seat INTEGER, is_late INTEGER, typed TEXT, value REAL,
        PRIMARY KEY (code, poll, seat, is_late),
        FOREIGN KEY (code, poll) REFERENCES polls ON DELETE CASCADE
    );
INSERT INTO "answers" VALUES('PZHFWP',1,1,0,'1000',1000.0);
INSERT INTO "answers" VALUES('PZHFWP',1,2,0,'1001',1001.0);
INSERT INTO "answers" VALUES('PZHFWP',2,1,0,'B',2.0);
INSERT INTO "answers" VALUES('PZHFWP',2,2,0,'C',3.0);
CREATE TABLE polls (
        code TEXT REFERENCES rooms ON DELETE CASCADE, number INTEGER, question TEXT, caption TEXT, page TEXT,
        is_revealed INTEGER,
        PRIMARY KEY (code, number)
    );
INSERT INTO "polls" VALUES('PZHFWP',1,'{"task": "", "table": {}, "answers": {"The answer": 1000.0}, "mistakes": {}, "mix_ups": {}, "solution": [], "symbols": "", "conventions": "", "has_rounded_steps": false, "relative_tolerance": 0, "is_whole": true, "words": "", "options": [], "explanation": ""}','How many?','lecture',1);
INSERT INTO "polls" VALUES('PZHFWP',2,'{"task": "", "table": {}, "answers": {"The answer": 2.0}, "mistakes": {}, "mix_ups": {}, "solution": [], "symbols": "", "conventions": "", "has_rounded_steps": false, "relative_tolerance": 0, "is_whole": true, "words": "A hit is at rank $r$.", "options": ["$r$", "$1/r$", "Neither"], "explanation": "It is $1/r$."}','What is its reciprocal rank?','lecture',0);
CREATE TABLE ratings (
        code TEXT REFERENCES rooms ON DELETE CASCADE, survey INTEGER, seat INTEGER, stars TEXT,
        PRIMARY KEY (code, survey, seat)
    );
CREATE TABLE rooms (
        code TEXT PRIMARY KEY, port INTEGER, lecturer TEXT, used_at REAL, moves INTEGER, last_number INTEGER,
        shown_poll INTEGER, survey TEXT, proposal TEXT
    );
INSERT INTO "rooms" VALUES('PZHFWP',8501,'8a83665f3798727f14f92ad0e6c99fdab08ee731d6cd644c131223fd2f4fed2a',0.0,4,2,2,NULL,'{"number": 3, "result": {"task": "", "table": {}, "answers": {"The answer": 0.75}, "mistakes": {}, "mix_ups": {}, "solution": [], "symbols": "", "conventions": "", "has_rounded_steps": false, "relative_tolerance": 0, "is_whole": false, "words": "", "options": [], "explanation": ""}, "others": {}, "table": {}, "caption": "Next", "page": "lecture", "chosen": "", "key": "", "is_settled": true}');
CREATE TABLE seats (
        code TEXT REFERENCES rooms ON DELETE CASCADE, seat INTEGER, badge TEXT,
        PRIMARY KEY (code, seat)
    );
INSERT INTO "seats" VALUES('PZHFWP',1,'3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547');
INSERT INTO "seats" VALUES('PZHFWP',2,'bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83');
COMMIT;
PRAGMA user_version = 2;
