-- A renewal as the first version of the journal recorded it.
BEGIN TRANSACTION;
CREATE TABLE activity (id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, address TEXT NOT NULL,
    server TEXT NOT NULL, activity TEXT NOT NULL);
CREATE TABLE fix (id TEXT PRIMARY KEY, target TEXT NOT NULL, server TEXT NOT NULL, process TEXT NOT NULL,
    started INTEGER NOT NULL, running INTEGER NOT NULL, cancel INTEGER NOT NULL DEFAULT 0,
    entry TEXT NOT NULL, plan TEXT NOT NULL);
INSERT INTO "fix" VALUES('20b91b22','$TARGET','caacda4aa9a52aa13236da691b62182f3825f4d2','15542@2026-12-31T16:49:08.650Z',1798735755250,0,0,'{"id":"20b91b22","kind":"renew","subject":"goods:*","who":"tester","target":"$TARGET","startedAt":"2026-12-31T16:49:15.250537243Z","endedAt":"2026-12-31T16:49:15.585577143Z","state":"finished","planned":2,"left":0,"done":2,"reasons":{"lock":1},"problem":null,"facts":[],"before":{"hitRate":null,"cacheReads":0.0,"dbReads":null},"after":{"hitRate":null,"cacheReads":0.0,"dbReads":null}}','{"undoable":true,"dbQueries":0,"spareDbReadsPerSecond":100.0,"memoryBytes":0,"seconds":0.001,"stalenessSeconds":3229.396,"keysPerSecond":25000.0,"floorKeysPerSecond":1000.0,"endsAt":null,"now":{"hitRate":null,"cacheReadsPerSecond":0.0,"dbReadsPerSecond":null},"cautions":[],"groups":[{"pattern":"goods:*","count":2,"skipped":null},{"pattern":"goods:lock:*","count":1,"skipped":"lock"}],"expiries":{"start":"2026-12-31T16:59:08Z","bucketSeconds":54,"peakDbReadsBefore":2.0,"peakDbReadsAfter":1.0,"before":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"after":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,1]}}');
CREATE TABLE trace (fix TEXT NOT NULL, name BLOB NOT NULL, origin TEXT NOT NULL, was TEXT NOT NULL,
    became TEXT NOT NULL, previous BLOB, PRIMARY KEY (fix, name)) WITHOUT ROWID;
INSERT INTO "trace" VALUES('20b91b22',X'676F6F64733A31','$DEADLINE BRIEF a0f4ea7d91495df92bbac2e2149dfb850fe81396','$DEADLINE BRIEF a0f4ea7d91495df92bbac2e2149dfb850fe81396','$RENEWED BRIEF a0f4ea7d91495df92bbac2e2149dfb850fe81396',NULL);
INSERT INTO "trace" VALUES('20b91b22',X'676F6F64733A32','$DEADLINE BRIEF ','$DEADLINE BRIEF ','$RENEWED BRIEF ',NULL);
COMMIT;
PRAGMA user_version = 1;
