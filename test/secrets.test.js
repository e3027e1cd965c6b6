import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readText } from "../src/index.js";
import { maskPasswords, maskPasswordsIn, maskPasswordsInJson } from "../src/ingest/text/secrets.js";
import { shellQuote } from "../src/ingest/text/shell.js";

const TOKEN = "x1%2F".repeat(400);

describe("a password is masked, and the text around it stays", () => {
  test.each([
    ["PGPASSWORD=secret pgbench -c 8", "PGPASSWORD=*** pgbench -c 8"],
    [`PGPASSWORD=${TOKEN} pgbench`, "PGPASSWORD=*** pgbench"],
    ['PGPASSWORD="a \\" b" pgbench', "PGPASSWORD=*** pgbench"],
    ["PGPASSWORD='it'\\''s x' pgbench -f 'a.sql'", "PGPASSWORD=*** pgbench -f 'a.sql'"],
    ["PGPASSWORD='its'\\'' x' pgbench", "PGPASSWORD=*** pgbench"],
    ["PGPASSWORD='ends in \\' pgbench", "PGPASSWORD=*** pgbench"],
    ["PGPASSWORD=a\\ b pgbench", "PGPASSWORD=*** pgbench"],
    ["PGPASSWORD=$(echo $(echo a) ')' b) pgbench", "PGPASSWORD=*** pgbench"],
    ["PGPASSWORD=`echo a b` pgbench", "PGPASSWORD=*** pgbench"],
    ["PGPASSWORD='never closed", "PGPASSWORD=***"],
    ["ENV PGPASSWORD secret", "ENV PGPASSWORD ***"],
    ["set -gx PGPASSWORD secret", "set -gx PGPASSWORD ***"],
    ["sshpass -p secret ssh db pgbench -p 5432", "sshpass -p *** ssh db pgbench -p 5432"],
    ["PGPASSWORD: secret # for CI", "PGPASSWORD: *** # for CI"],
    ["postgres://me:123?x@db/x postgres://me:1234/x@db/x", "postgres://me:***@db/x postgres://me:***@db/x"],
    ["create role me password E'secret'", "create role me password E'***'"],
    ["alter role me password\n  'it''s x';", "alter role me password\n  '***';"],
    ["db=# alter role me password\ndb-# 'secret';", "db=# alter role me password\ndb-# '***';"],
    ["alter role me password $a$two $ words$a$ login", "alter role me password $a$***$a$ login"],
    ["create user me with password'secret';", "create user me with password'***';"],
    ["select crypt('secret', gen_salt('bf'))", "select crypt('***', gen_salt('bf'))"],
    ["do 'begin alter role me password ''se''''cret''; end';", "do 'begin alter role me password '***';"],
    ["f('alter role me password '')x'''), crypt('it''s', 'x')", "f('alter role me password '***')"],
    ["db=# \\set pw 'a secret'", "db=# \\set pw ***"],
    ["execute 'alter role me password ''secret", "execute 'alter role me password '***'"],
    ["setx PGPASSWORD secret", "setx PGPASSWORD ***"],
    ['setx /M PGPASSWORD "a b"', "setx /M PGPASSWORD ***"],
    ["Server=db;Uid=me;Pwd=secret", "Server=db;Uid=me;Pwd=***"],
    ["DBPASS=secret MYSQL_PWD=x ./run", "DBPASS=*** MYSQL_PWD=*** ./run"],
    ["> host=h password=\n> secret dbname=d", "> host=h password=\n> *** dbname=d"],
    ["PGPASSWORD=\\\n'a b' pgbench", "PGPASSWORD=\\\n*** pgbench"],
    ["url: postgres:\\/\\/me:secret@db\\/x", "url: postgres:\\/\\/me:***@db\\/x"],
    ["setenv PGPASSWORD secret", "setenv PGPASSWORD ***"],
    ["host=h password='a \\' b' dbname=d", "host=h password=*** dbname=d"],
    ["host=h password = secret dbname=d", "host=h password = *** dbname=d"],
    ["pgbench 'host=h password=secret' -c 8 -f 'a.sql'", "pgbench 'host=h password=***' -c 8 -f 'a.sql'"],
    [`pgbench "password='a b'" -c 8 -f "a.sql"`, `pgbench "password=***" -c 8 -f "a.sql"`],
    ["pgbench 'password='\\''a b'\\'' port=1' -c 8", "pgbench 'password=*** port=1' -c 8"],
    ["pgbench postgres://me:p@ss/w:d@db:5432/x -f a@2", "pgbench postgres://me:***@db:5432/x -f a@2"],
    [`postgres://me:${TOKEN}@db/x`, "postgres://me:***@db/x"],
    ["postgres://db/x?password=secret&user=me", "postgres://db/x?password=***&user=me"],
    ["tool --password secret -c 8", "tool --password *** -c 8"],
    ["sysbench --pgsql-password secret run", "sysbench --pgsql-password *** run"],
    ["password: secret\r\nport: 1", "password: ***\r\nport: 1"],
    ["alter role me password 'it''s x';", "alter role me password '***';"],
    ["db.example.org:5432:bench:me:two words", "db.example.org:5432:bench:me:***"],
    ["> *:*:*:postgres:a\\:b", "> *:*:*:postgres:***"],
    ["echo 'localhost:5432:*:me:a b' >> ~/.pgpass", "echo 'localhost:5432:*:me:***' >> ~/.pgpass"],
    ["echo localhost:5432:*:me:secret >> ~/.pgpass", "echo localhost:5432:*:me:*** >> ~/.pgpass"],
  ])("case %#", (text, masked) => {
    expect(maskPasswords(text)).toBe(masked);
    expect(maskPasswords(masked)).toBe(masked);
  });
});

test.each([
  "postgres://me@db:5432/x",
  "https://example.org:8080/mail/a@b",
  'FATAL:  password authentication failed for user "me"',
  "PGPASSWORD= pgbench -c 8",
  "the user waits while the password's hash is checked: 12 ms",
  "pgbench --password -c 8",
  "PWD=/home/me bypass=on",
  "export PGPASSWORD=\ntps = 10",
  "password=\ndbname=x",
  "run.log:1234:12:30:45:tps = 10",
  "run.log:1234:progress: 1.0 s: 10 tps",
  "2001:1234:5678:9abc:def0::1",
])("text without a password is left alone: %s", (text) => {
  expect(maskPasswords(text)).toBe(text);
});

test("any password is gone, quoted for the shell, for libpq or for a URL", () => {
  const noise = fc.string({ unit: fc.constantFrom(..."ab '\"$`()@:/;&=") });
  fc.assert(
    fc.property(noise, noise, (left, right) => {
      const password = `Z${left}Z${right}Z`;
      const texts = [
        `PGPASSWORD=${shellQuote(password)} pgbench -c 8`,
        `password='${password.replace(/['\\]/g, "\\$&")}' -c 8`,
        `postgres://me:${encodeURIComponent(password)}@db/x -c 8`,
      ];
      for (const text of texts) expect(maskPasswords(text)).toMatch(/^[^Z]*\*\*\*[^Z]* -c 8$/);
    }),
    { numRuns: 500 },
  );
});

test("lines stay where they were", () => {
  expect(maskPasswords("password='a\ntps = 1\npassword=\nb'")).toBe("password=***\ntps = 1\npassword=\n***'");
});

test("JSON stays JSON", () => {
  const data = { command: 'PGPASSWORD="a b" pgbench', password: "secret", nested: ['"', "password=x"], n: 1 };
  expect(maskPasswordsIn(data)).toEqual({
    command: "PGPASSWORD=*** pgbench",
    password: "***",
    nested: ['"', "password=***"],
    n: 1,
  });
});

// Were masking quadratic, any one of these would take hours.
test.each(["password=a'b ", "password=$(", 'password="\\', "pass://a:", "a:5432:a:", '\\"pass'])(
  "a line of 10 MB made of %j is masked to its end",
  (unit) => {
    const line = `${unit.repeat(1e7 / unit.length)} PGPASSWORD=secret`;
    expect(maskPasswords(line).includes("secret")).toBe(false);
    if (unit.endsWith("pass")) expect(maskPasswordsInJson(`{"a": "${line}`).includes("secret")).toBe(false);
  },
);

const SECRET_ROWS = ["master", "patched"].flatMap((build) =>
  [1, 2].map((run) => ({ build, tps: 1000.5 + run, secret: "hunter2" })),
);

test.each([
  [
    "a column",
    `build,password,tps\n${SECRET_ROWS.map(({ build, secret, tps }) => `${build},"${secret}",${tps}\n`).join("")}`,
  ],
  [
    "a column that varies",
    `build|db_pass|tps\n${SECRET_ROWS.map(({ build, tps }) => `${build}|hunter-${build}|${tps}\n`).join("")}`,
  ],
  ...[
    ["a column under a title", "Nightly results\n\nbuild,db_pass,tps", "BUILD,hunter2,TPS"],
    ["a quoted column that holds the separator", "build,db_pass,tps", 'BUILD,"a,hunter2",TPS'],
    ["a column behind a quoted separator", "build,note,db_pass,tps\r", 'BUILD,"a,b",hunter2,TPS\r'],
    ["a column behind a cell of two lines", "build,note,db_pass,tps", 'BUILD,"a,\nb",hunter2,TPS'],
    ["a column before a cell of two lines", "build,db_pass,note,tps", 'BUILD,hunter2,"a\nb",TPS'],
    ["a cell of two lines", "build,db_pass,tps", 'BUILD,"hunter\nhunter",TPS'],
    ["a column between spaces", "build db_pass tps", "BUILD hunter2 TPS"],
    ["a column under a commented head", "# build clients tps db_pass", "BUILD 8 TPS hunter2"],
    ["an aligned column", "  build   db_pass   mean tps", "  BUILD   hunter 2   TPS"],
    ["a drawn column", "Hello,\n\n| build | password | tps |\n|---|---|---|", "| BUILD | hunter2 | TPS |"],
  ].map(([place, head, row]) => [
    place,
    [head, ...SECRET_ROWS.map(({ build, tps }) => row.replace("BUILD", build).replace("TPS", tps)), ""].join("\n"),
  ]),
  ["lines of JSON", SECRET_ROWS.map(({ secret, ...row }) => JSON.stringify({ ...row, db_pass: secret })).join("\n")],
  [
    "a list in JSON",
    JSON.stringify(SECRET_ROWS.map(({ secret, ...row }) => ({ ...row, config: { api_token: secret } }))),
  ],
])("a secret in %s of a data file reaches no run", async (_, text) => {
  const dataset = await readText(text);
  expect(dataset.runs.map(({ metrics }) => metrics.tps)).toEqual(SECRET_ROWS.map(({ tps }) => tps));
  expect(JSON.stringify(dataset)).not.toContain("hunter");
});

test("a secret that holds the separator, unquoted, is masked whole", () => {
  const masked = maskPasswords("build,db_pass,tps\nmaster,hunter,1\nmaster,hunter,2\npatched,x,hunter,3\n");
  expect(masked).toBe("build,db_pass,tps\nmaster,***,1\nmaster,***,2\npatched,***,***,3\n");
});

test.each([
  ["a failed row", "build,db_pass,tps\nmaster,hunter,failed\nmaster,hunter,1.5\n"],
  ["a row of units", "build,db_pass,time\n,,ms\nmaster,hunter,1.5\n"],
  ["a blank last cell", "build\tdb_pass\ttps\tnote\nmaster\thunter\t1.5\t\nmaster\thunter\t1.6\t\n"],
  ["a row that timed out below a gap", "build,db_pass,tps\nmaster,hunter,1.5\n\npatched,hunter,timeout\n"],
  ["versions in the head", "query,db_pass,16.4,17.0\nq1,hunter,1.5,1.6\n"],
  ["a spreadsheet's title", "Nightly 2025,,\nbuild,db_pass,tps\nmaster,hunter,1.5\n"],
  ["a first column called branch", "branch,password,tps\nmaster,hunter,1.5\n"],
  ["a commented head", "# build,db_pass,query_time_ms\nmaster,hunter,1.5\n"],
  ["spaces in the names", "Build,Db Pass,Run Id,Value\nmaster,hunter,1,1.5\n"],
  ["a measure's name below a gap", "build,db_pass,metric,value\nmaster,hunter,tps,1.5\n\npatched,hunter,tps,1.6\n"],
  ["an escaped bar", "| build | db_pass | run | tps |\n|---|---|---|---|\n| master | x\\|hunter | 1 | 1.5 |\n"],
  ["a second line that looks like a row", 'build,db_pass,note,tps\nmaster,hunter,"a\nx,y,z",1.5\n'],
  ["hyperfine's prefix", "command,mean,parameter_password\npsql,1.5,hunter\n"],
  ["ditto marks", 'build,host,db_pass,tps\nmaster,",hunter,1.5\npatched,",hunter,1.6\n'],
  ["a leading hash", "db_pass,build,tps\n#hunter,master,1.5\n#hunter,master,1.6\n"],
  ["a quotation mark", 'build,db_pass,tps,note\nmaster,hunter"x,1.5,"ok"\n'],
])("a secret's column is masked despite %s", (_, text) => {
  expect(maskPasswords(text)).not.toContain("hunter");
  expect(maskPasswords(text)).toContain("1.5");
});

test.each([
  "build,auth,tps\nmaster,md5,100.5\nmaster,password,90.5\npatched,password,91.5\n",
  "# env: PGHOST, PGPASSWORD, PGUSER\nbuild,mode,tps\nmaster,simple,100.5\nmaster,prepared,120.5\n",
  "I exported PGPASSWORD before measuring latency\nmaster: 10.1 10.2 10.3 10.4 ms\npatched: 12.1 12.2 12.3 12.4 ms\n",
  "PGHOST,PGUSER,PGPASSWORD\nbuild,mode,tps\nmaster,simple,100.5\n",
  "tps with password\nmaster: 1000 tps\npatched: 1100 tps\n",
  "Set DB_PASS first\nmaster 100 tps\npatched 110 tps\n",
  "unset the DB_PASS\nmaster 100 tps\npatched 110 tps\n",
  "build,trust,password\nmaster,100.5,90.5\n",
])("a line that only speaks of a secret masks no results: %j", (text) => {
  expect(maskPasswords(text)).toBe(text);
});

test("a column of results that is called password stays", async () => {
  const { runs } = await readText(
    "build,password,tps\nmaster,md5,901.5\nmaster,scram,801.5\npatched,md5,902.5\npatched,scram,702.5\n",
  );
  expect(new Set(runs.map(({ cell }) => cell)).size).toBe(2);
});

test.each(['{"host": "db1"}', '[{"host": "db1"}]'])("a log that begins with %s is masked as a log", async (opening) => {
  const text = `${opening}\n$ PGPASSWORD="hunter2" pgbench -c 8\ntps = 1000.500000 (without initial connection time)\n`;
  const { runs } = await readText(text);
  expect(runs[0].details.command).toContain("PGPASSWORD=***");
  expect(JSON.stringify(runs)).not.toContain("hunter");
});

test("a secret's column ends with its table", () => {
  const later = "\n## By load\n\n| build | clients | tps |\n|---|---|---|\n| master | 16 | 2000 |\n";
  const table = (secret) => `| build | db_pass | tps |\n|---|---|---|\n| master | ${secret} | 1000 |\n`;
  expect(maskPasswords(table("hunter2") + later)).toBe(table("***") + later);
});

test("a failure behind a secret stays", () => {
  expect(maskPasswords("build,db_pass,tps\npatched,hunter2,FAILED, timeout\n")).toContain(
    "patched,***,FAILED, timeout",
  );
});
