-- One room with invented answers, as version 1 of the file stores it.
BEGIN TRANSACTION;
CREATE TABLE answers (
        code TEXT, poll INTEGER, seat INTEGER, is_late INTEGER, typed TEXT, value REAL,
        PRIMARY KEY (code, poll, seat, is_late),
        FOREIGN KEY (code, poll) REFERENCES polls ON DELETE CASCADE
    );
INSERT INTO "answers" VALUES('FPQXZB',2,1,0,'2,24',2.24);
INSERT INTO "answers" VALUES('FPQXZB',3,1,0,'5',5.0);
INSERT INTO "answers" VALUES('FPQXZB',3,2,1,'7',7.0);
CREATE TABLE polls (
        code TEXT REFERENCES rooms ON DELETE CASCADE, number INTEGER, question TEXT, caption TEXT, page TEXT,
        is_revealed INTEGER,
        PRIMARY KEY (code, number)
    );
INSERT INTO "polls" VALUES('FPQXZB',2,'{"task": "Calculate RMSE.", "table": {"Row": ["x", "y"], "Predicted": ["5", "1"], "Actual": ["2", "2"]}, "answers": {"RMSE": 2.23606797749979}, "mistakes": {"You kept the signs of the errors, so positive and negative errors cancelled.": {"RMSE": 2.0}, "You did not square the errors.": {"RMSE": 1.4142135623730951}, "You did not take the mean. Divide the sum by the number of values.": {"RMSE": 3.1622776601683795}, "You divided by n - 1 instead of n.": {"RMSE": 3.1622776601683795}, "You left out the square root.": {"RMSE": 5.0}, "You took the square root before dividing by n.": {"RMSE": 1.5811388300841898}, "You calculated another metric, MAE.": {"RMSE": 2.0}}, "mix_ups": {}, "solution": [{"name": "RMSE", "value": 2.23606797749979, "formula": "\\mathrm{RMSE} = \\sqrt{\\frac{1}{n} \\sum_{i=1}^{n} (p_i - r_i)^2}", "steps": [["In each row, subtract the actual rating from the prediction, and square the result.", "S = {(5 - 2)^2} + {(1 - 2)^2}"], ["Add the squared errors.", "S = 9 + 1 = 10"], ["Divide the sum S by the number of rows, and take the square root.", "\\mathrm{RMSE} = \\sqrt{\\frac{S}{n}} = \\sqrt{\\frac{10}{2}} = \\sqrt{5} \\approx 2.2361"]]}], "symbols": "$p_i$ is the predicted rating in row $i$, $r_i$ is the actual rating, and $n$ is the number of rows.", "conventions": "", "has_rounded_steps": true, "relative_tolerance": 0}','First','rmse',1);
INSERT INTO "polls" VALUES('FPQXZB',3,'{"task": "Calculate RMSE.", "table": {"Row": ["x", "y"], "Predicted": ["5", "1"], "Actual": ["2", "2"]}, "answers": {"RMSE": 2.23606797749979}, "mistakes": {"You kept the signs of the errors, so positive and negative errors cancelled.": {"RMSE": 2.0}, "You did not square the errors.": {"RMSE": 1.4142135623730951}, "You did not take the mean. Divide the sum by the number of values.": {"RMSE": 3.1622776601683795}, "You divided by n - 1 instead of n.": {"RMSE": 3.1622776601683795}, "You left out the square root.": {"RMSE": 5.0}, "You took the square root before dividing by n.": {"RMSE": 1.5811388300841898}, "You calculated another metric, MAE.": {"RMSE": 2.0}}, "mix_ups": {}, "solution": [{"name": "RMSE", "value": 2.23606797749979, "formula": "\\mathrm{RMSE} = \\sqrt{\\frac{1}{n} \\sum_{i=1}^{n} (p_i - r_i)^2}", "steps": [["In each row, subtract the actual rating from the prediction, and square the result.", "S = {(5 - 2)^2} + {(1 - 2)^2}"], ["Add the squared errors.", "S = 9 + 1 = 10"], ["Divide the sum S by the number of rows, and take the square root.", "\\mathrm{RMSE} = \\sqrt{\\frac{S}{n}} = \\sqrt{\\frac{10}{2}} = \\sqrt{5} \\approx 2.2361"]]}], "symbols": "$p_i$ is the predicted rating in row $i$, $r_i$ is the actual rating, and $n$ is the number of rows.", "conventions": "", "has_rounded_steps": true, "relative_tolerance": 0}','Second','rmse',1);
CREATE TABLE ratings (
        code TEXT REFERENCES rooms ON DELETE CASCADE, survey INTEGER, seat INTEGER, stars TEXT,
        PRIMARY KEY (code, survey, seat)
    );
INSERT INTO "ratings" VALUES('FPQXZB',1,2,'[1, 2, 0, 0, 0]');
INSERT INTO "ratings" VALUES('FPQXZB',1,1,'[5, 4, 3, 2, 1]');
CREATE TABLE rooms (
        code TEXT PRIMARY KEY, port INTEGER, lecturer TEXT, used_at REAL, moves INTEGER, last_number INTEGER,
        shown_poll INTEGER, survey TEXT, proposal TEXT
    );
INSERT INTO "rooms" VALUES('FPQXZB',8501,'8a83665f3798727f14f92ad0e6c99fdab08ee731d6cd644c131223fd2f4fed2a',0.0,9,3,3,'{"number": 1, "items": ["Tea", "Coffee", "Milk", "Juice", "Water"], "is_open": false, "results": {"Student 2": {"hidden": [], "by_rival": [], "class_suggestions": {"Juice": 2.14, "Milk": 2.12, "Water": 1.97}, "movielens_suggestions": {}}, "Student 1": {"hidden": [["Coffee", 2.12, 4.0], ["Water", 2.12, 1.0], ["Tea", 1.95, 5.0]], "by_rival": [["Coffee", 2.0, 4.0], ["Water", 2.0, 1.0], ["Tea", 1.0, 5.0]], "class_suggestions": {}, "movielens_suggestions": {}}}}','{"number": 7, "result": {"task": "Calculate RMSE.", "table": {"Row": ["x", "y"], "Predicted": ["5", "1"], "Actual": ["2", "2"]}, "answers": {"RMSE": 2.23606797749979}, "mistakes": {"You kept the signs of the errors, so positive and negative errors cancelled.": {"RMSE": 2.0}, "You did not square the errors.": {"RMSE": 1.4142135623730951}, "You did not take the mean. Divide the sum by the number of values.": {"RMSE": 3.1622776601683795}, "You divided by n - 1 instead of n.": {"RMSE": 3.1622776601683795}, "You left out the square root.": {"RMSE": 5.0}, "You took the square root before dividing by n.": {"RMSE": 1.5811388300841898}, "You calculated another metric, MAE.": {"RMSE": 2.0}}, "mix_ups": {}, "solution": [{"name": "RMSE", "value": 2.23606797749979, "formula": "\\mathrm{RMSE} = \\sqrt{\\frac{1}{n} \\sum_{i=1}^{n} (p_i - r_i)^2}", "steps": [["In each row, subtract the actual rating from the prediction, and square the result.", "S = {(5 - 2)^2} + {(1 - 2)^2}"], ["Add the squared errors.", "S = 9 + 1 = 10"], ["Divide the sum S by the number of rows, and take the square root.", "\\mathrm{RMSE} = \\sqrt{\\frac{S}{n}} = \\sqrt{\\frac{10}{2}} = \\sqrt{5} \\approx 2.2361"]]}], "symbols": "$p_i$ is the predicted rating in row $i$, $r_i$ is the actual rating, and $n$ is the number of rows.", "conventions": "", "has_rounded_steps": true, "relative_tolerance": 0}, "others": {}, "table": {"Row": ["x", "y"], "Predicted": ["5", "1"], "Actual": ["2", "2"]}, "caption": "Third", "page": "rmse", "chosen": "typed", "key": "3/4"}');
CREATE TABLE seats (
        code TEXT REFERENCES rooms ON DELETE CASCADE, seat INTEGER, badge TEXT,
        PRIMARY KEY (code, seat)
    );
INSERT INTO "seats" VALUES('FPQXZB',1,'3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547');
INSERT INTO "seats" VALUES('FPQXZB',2,'bdb339768bc5e4fecbe55a442056919b2b325907d49bcbf3bf8de13781996a83');
COMMIT;
PRAGMA user_version = 1;
