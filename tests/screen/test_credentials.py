"""Made-up credentials as people paste them, and notes that only talk about such things."""

import pytest

from memgit.screen.secrets import find_secrets, is_sure, redact
from tests.screen.test_secrets import HEX, noise
from tests.stores import aeon_store, findings_in

CHOSEN = "Kelp" + "4Tide!9"
JWT_HEAD = "eyJhbGci" + "OiJFUzI1NiJ9"
SURE = [
    ("Bearer {}... and so on", f"{JWT_HEAD}.eyJ{noise(30)}.{noise(43)}"),
    ("Bearer {}... and so on", "eyJrIjoi" + noise(60)),
    ("Bearer {}... and so on", noise(40)),
    ("Session key: {}", noise(40)),
    ("Session key: agent:main:hook:{}", "gh" + "p_" + noise(36)),
    ("password: `{}`", f"^{CHOSEN}[a-z]$"),
    ("curl -sS -u deploy:{} https://ci.test/job", CHOSEN),
    ("curl --user 'ops:{}' https://ci.test", noise(14)),
    ("mysqldump -h db -u tides -p{} tides > out.sql", noise(12)),
    ("mongosh --host db -u app -p '{}'", CHOSEN),
    ("redis-cli -h cache -a {} ping", noise(18)),
    ("docker login -u robot -p {} registry.test", noise(22)),
    ("harbourctl sync --password {}", "kelp" + "2931"),
    ("CREATE USER app IDENTIFIED BY '{}';", CHOSEN),
    ("machine ftp.test login tides password {}", "kelp" + "2931"),
    ("amqp://${{QUEUE_USER:-worker}}:{}@queue.test", noise(14)),
    ("DB_PASSWORD=${{DB_PASSWORD:-{}}}", CHOSEN),
    ("|password|{}|", CHOSEN),
    ("Server=db;Uid=app;Pwd={};Encrypt=true", CHOSEN),
    ("define('DB_PASSWORD', '{}');", CHOSEN),
    ("password: |\n  {}\n", CHOSEN),
    ("harbourctl sync --token {}", noise(32, HEX)),
    ("SMTP_PASSWORD_PROD={}", CHOSEN),
    ("<Password>{}</Password>", CHOSEN),
    ('<add key="ApiKey" value="{}" />', noise(30)),
    ("Passwort: {}", "Möwe" + "2031#"),
    ("Wifi password:\n\n    {}\n", CHOSEN),
    ("Creds for the NAS: admin / {}", CHOSEN),
    ("user/pass: ops / {}", CHOSEN),
    ("amqp://worker:{}@queue.test/jobs", noise(5) + "/" + noise(9)),
    ("Authorization: ApiKey {}", noise(36)),
    ('-H "Authorization: {}"', noise(40, HEX)),
    ('{{"auth": "{}"}}', noise(38) + "=="),
    ("Cookie: theme=dark; sessionid={}", noise(32)),
    ("https://files.test/a.csv?sv=2024&sig={}", noise(40) + "%3D"),
    ("APP_KEY_2={}", noise(48, HEX)),
    ("GAUGE_TOKEN={}", noise(40, HEX)),
    ('signing_secret = "{}"', noise(12) + "#@(!" + noise(21)),
    ("**Access token:**\r\n```text  \r\n{}\r\n```", noise(44)),
    ("Client secret — {}", noise(34)),
    ("| Vendor | API token | Note |\n|---|---|---|\n| Mail | `{}` | live |", noise(32, HEX)),
    ("Host | User | Admin password\n--- | --- | ---\nnas | | {}", CHOSEN),
    ("| Host | Note | Password |\r\n|:--|:--|:--|\r\n| nas || {} |\r\n", CHOSEN),
    (
        "Seed phrase: {}",
        "anchor basket coral drift eagle fossil gravel harbor island jungle kite lunar",
    ),
    ("## Password\n\n{}\n", CHOSEN),
    ("### Password for the relay\r\n- `{}`\r\n", "Rt5n" + "W8bHq3c"),
    ("**Relay password**\n\n{}\n", CHOSEN),
    ("- The buoy relay's password is\n  {} until spring.", CHOSEN),
    ("- **Password:**\n  - `{}`\n", CHOSEN),
    ('password: "{}"', f"slack water {CHOSEN}"),
    ("password: {} for now", f"{CHOSEN}|ebb7"),
    ("password: {}", f"Q7|{CHOSEN}"),
    ("password: {}", f"{CHOSEN}'ebb\"7`x"),
    ('password: "{}", said the note', f"{CHOSEN}'ebb\\\"7"),
    ("|password|{}|live|", f"{CHOSEN}\\|ebb7"),
    ("|nas|password: {}|live|", CHOSEN),
    ("pwd={}|user=ops", CHOSEN),
    ("run('PASSWORD={}','quiet')", CHOSEN),
    ("api_key={}", noise(300)),
    ("Use {} for the dashboards", "gl" + "sa_" + noise(32) + "_1a2b3c4d"),
]
MAYBE = [
    f"API key: agent:main:{CHOSEN}@x",
    f"Reads go to https://mainnet.infura.io/v3/{noise(32, HEX)}",
    "## Password\n\nHarbour2031\n",
    'password: "same as staging2"',
    f"# API key\n\n```\n{noise(30)}\n```\n",
    "- The buoy relay's password is\n  kelp2931 until spring.",
    "- Password: at-least-14-letters",
    "password: seagull",
    "The password is `harbour`",
    "Reset password: pending-v2-rollout",
    f"Webhook secret: {CHOSEN}",
    "JWT_SECRET=tides2026",
    "token: " + noise(32, HEX),
    "postgres://app:devpass@localhost/app",
]
HARMLESS = [
    f"- **Session Key**: agent:pilot:matrix:dm:{noise(18)}@chat.test",
    f'sessionKey: "agent:pilot:cron:{noise(24)}"',
    f'-H "Authorization: Bearer {JWT_HEAD}..."',
    f"Send `Bearer {JWT_HEAD}.eyJ{noise(20)}...` with it",
    f"access_token: {JWT_HEAD}…",
    r"| Password | `^(?=.*\d)(?=.*[A-Z]).{12,64}$` |",
    "password: /^[A-Za-z0-9#!]{10,}$/",
    "| Form | Password |\n|---|---|\n| signup | `^.{12,64}$` |",
    'password: "Enter at least 12 characters"',
    "password: `pass show Tides2/db`",
    "password: string|null",
    "password: sha256|argon2id",
    "Only an id gives this away: " + noise(40),
    'A login is by one of ("password", "passkey", "either").',
    "## Password\n\nRotated2x a year, by the harbour master.\n",
    "## Password\n\n`docs/login-v2.md`\n",
    "## Public key\n\n" + noise(30),
    "The form has no password\n\nRelease4Notes\n",
    'hidden = re.compile(r"(PASSWORD|TOKEN)$")',
    "env | grep -vE 'PASSWORD|S3KEY$'",
    "postgres://${DB_USER:-tide}:${DB_PASS:-tide}@db/tides",
    "DB_PASSWORD=${DB_PASSWORD:?Set2First}",
    "redis://:${CACHE_PASS:-1}@cache:6379",
    "- The password is\n  rotated every spring.",
    "- Password:\n  - min-12-chars\n",
    "- Password:\n  - argon2id\n",
    "- Password:\n- Berth12b\n",
    "$CLIENT_SECRET = $settings.harbour.clientSecret",
    "Send -Body (@{client_id=$ID;client_secret=$CLIENT_SECRET} | ConvertTo-Json)",
    "password: SecretString",
    "Reworked the password 2FA-prompt",
    "Translated the password l10n-keys",
    "Login: SAML2/OIDC",
    "Login: email/TOTP+SMS",
    "login: web/pages/signin2.vue",
    "Password: Argon2id-v19",
    "Sign-in: email+password | OAuth2.1",
    "Helm secret: pull-creds-eu2-v3-b1",
    "session_token: " + noise(16, HEX),
    "PASSWORD_MIN_LENGTH=123456",
    "required = ['DB_PASSWORD', 'S3_BUCKET']",
    "API_KEY_ID=" + noise(20),
    "next_token: " + noise(30),
    "curl -u admin:$ADMIN_PASSWORD https://ci.test",
    "mysql -u root -p tides2026",
    "docker run --name mysql -p 3306:3306 mysql:8",
    "docker run --name mongo -p 27017:27017 mongo",
    "Password:\n\nRotation2026 is planned for the spring.",
    "API key:\n```\nexport API_KEY=$(pass show api)\n```",
    "| Key | Value |\n|---|---|\n| retry_backoff_v2_ms | 200 |",
    "| Token | Price |\n|---|---|\n| 0x" + noise(40, HEX) + " | 2 |",
    "| Host | Password |\n|---|---|\n| nas | in 1Password |",
    "Seed phrase: kept with the notary and not typed into any tool that has been used here before",
    "https://registry.test:4873/@harbour/tides",
    "Auth: OAuth2-with-PKCE-and-refresh",
]


@pytest.mark.parametrize(("form", "value"), SURE)
def test_a_credential_in_an_ordinary_form_is_sure(form, value):
    text = form.format(value)
    assert [(text[start:end], is_sure(kind)) for start, end, kind in find_secrets(text)] == [
        (value, True)
    ]


@pytest.mark.parametrize("text", MAYBE)
def test_a_doubtful_value_is_redacted_but_not_sure(text):
    assert [is_sure(secret.kind) for secret in find_secrets(text)] == [False]
    assert "[redacted]" in redact(text)


@pytest.mark.parametrize("text", HARMLESS)
def test_a_harmless_note_is_left_alone(text):
    assert find_secrets(text) == []


def test_a_sure_secret_blocks_and_a_doubtful_one_warns(repo):
    repo.adopt(aeon_store())
    warned = repo.commit({"memory/topics/nas.md": "# NAS\n\n- password: seagull\n"})
    assert "nas.md:3:13: warning secret" in warned.output
    blocked = repo.commit({"memory/topics/nas.md": f"# NAS\n\n- password: {CHOSEN}\n"}, code=1)
    assert "error secret" in blocked.output


@pytest.mark.parametrize("form", ["{id} / {key}", "{id},{key}", "- {key}\r\n- id `{id}`"])
def test_an_aws_secret_key_goes_with_its_id(form):
    commit = f" since {noise(40, HEX)}"
    text = form.format(id="AKIA" + "T4MZQ7RW2XK5BN3C", key=f"{noise(19)}/{noise(20)}") + commit
    assert [is_sure(secret.kind) for secret in find_secrets(text)] == [True, True]
    assert redact(text) == form.format(id="[redacted]", key="[redacted]") + commit


@pytest.mark.parametrize("berths", [0, 900])
def test_no_command_prints_a_secret_that_only_its_file_gives_away(repo, berths):
    key = noise(31)
    files = aeon_store()
    files["memory/MEMORY.md"] += "".join(
        f"- Berth {n} is let to vessel {n * 7} all year\n" for n in range(berths)
    )
    repo.commit(files)
    table = f"| Host | Password |\n|---|---|\n| buoy relay in the north basin | {CHOSEN} |\n"
    said = f"- The buoy relay takes {CHOSEN} at its prompt, and nothing else.\n"
    more = f"\n## Hosts\n{table}\n{said}{said}\n## Buoy API key\n\n{key}\n"
    repo.commit({"memory/MEMORY.md": files["memory/MEMORY.md"] + more})
    commands = [["recall", "buoy"], ["why", "north basin"], ["review", "HEAD^..HEAD"], ["check"]]
    for command in commands:
        for form in ("text", "json"):
            output = repo.memgit(*command, "--format", form, code=None).output
            assert "redacted" in output
            assert CHOSEN not in output
            assert key not in output


def test_what_a_history_cleaner_leaves_is_no_password():
    assert find_secrets("Admin login: keeper@harbour.test / ***REMOVED***.") == []


def test_hex_after_a_plain_key_label_warns_unless_it_is_a_digest_or_a_caches():
    (found,) = find_secrets(f"Tide feed key: {noise(32, HEX)}")
    assert not is_sure(found.kind)
    assert not find_secrets(f"Tide feed key: {noise(40, HEX)}\nCache key: {noise(32, HEX)}")


@pytest.mark.parametrize(
    ("file", "value", "severity"),
    [
        (".env.sample", "secret" + "123", "warning"),
        (".env.sample", CHOSEN, "error"),
        (".env", "secret" + "123", "error"),
    ],
)
def test_a_templates_stock_password_only_warns(file, value, severity):
    note = f"# NAS\n\n- `nas/{file}` sets `NAS_PASSWORD={value}`.\n"
    found = findings_in({**aeon_store(), "memory/topics/nas.md": note})
    assert [one.severity for one in found if one.rule == "secret"] == [severity]
