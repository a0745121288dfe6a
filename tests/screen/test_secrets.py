import random
import string
import subprocess
import sys

import pytest

from memgit.screen.secrets import find_secrets, redact


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


HEX = "0123456789abcdef"
WORD = "Tr0ub" + "4dor&3"
TOKENS = [
    "gh" + "p_" + noise(36),
    "github" + "_pat_" + noise(82),
    "AK" + "IA" + noise(16, string.ascii_uppercase + "234567"),
    "sk-" + "ant-api03-" + noise(90),
    "sk-" + "proj-" + noise(60),
    "sk-" + noise(32, HEX),
    "xo" + "xb-1234567890-987654321098-" + noise(24),
    "gl" + "pat-" + noise(20),
    "sk_" + "live_" + noise(40),
    "AI" + "za" + noise(35),
    "ey" + "J" + noise(20) + ".ey" + "J" + noise(30) + "." + noise(43),
    "8123456789" + ":AA" + noise(33),
    "https://hooks." + "slack.com/services/T01AB/B02CD/" + noise(24),
]


@pytest.mark.parametrize("token", TOKENS, ids=lambda token: token[:6])
@pytest.mark.parametrize("line", ["Use {}.", "- `{}` for CI", "令牌{}已更新", "X={}\r\n"])
def test_a_vendors_token_is_redacted_whole(line, token):
    assert redact(line.format(token)) == line.format("[redacted]")


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("The password is {}.", WORD),
        ("The password for the staging database is {}, ask Ops", WORD),
        ("- **Password:** {}", WORD),
        ("- **Password**: `{}`", "sword" + "fish"),
        ("password: {}", "sword" + "fish"),
        ("log in as admin with password {} first", "hunter" + "22"),
        ("We changed the password to {} today", WORD),
        ("export DB_PASSWORD={}", WORD),
        ("DB_PASS={}", WORD),
        ('{{"password": "{}"}}', WORD),
        ("user: ops, pass: {}", WORD),
        ("Login: admin / {}", WORD),
        ("the passphrase is “{}”", "plum river " + "seven oak"),
        ("服务器密码是{}，不要外传", "Abc" + "12345"),
        ("- 密码：{}", "8675" + "3091"),
        ("数据库密码已改为 `{}`", WORD),
        ("Пароль: {}", WORD),
        ("postgres://app:{}@db.internal/app", "s3cr" + "@tPw"),
        ("redis://:{}@cache:6379", noise(12)),
        ("API key: {}", noise(32, HEX)),
        ("aws_secret_access_key = {}", noise(40)),
        ("WALLET_PRIVATE_KEY={}", "0x" + noise(64, HEX)),
        ("https://host.test/feed?token={}", noise(30)),
        ("Authorization: Bearer {}", noise(40)),
        ("| Host | Password |\n|---|---|\n| nas | {} |", WORD),
    ],
)
def test_a_labelled_value_is_redacted(line, value):
    assert redact(line.format(value)) == line.format("[redacted]")


@pytest.mark.parametrize(
    "line",
    [
        "The password is stored in 1Password.",
        "The password is wrong.",
        "Password: required",
        "password: <your password>",
        "password = os.environ['DB_PASSWORD']",
        "The password is `DB_PASSWORD` in the vault",
        "password: ${{ secrets.DB }}",
        "Password reset shipped on 2026-03-01",
        "password changed to argon2id",
        "The password is 12-character or longer",
        "Second pass: 120/140 rows",
        "PWD=/srv/app2",
        "密码：见保险库",
        "密码使用 bcrypt 加密",
        "OPENAI_API_KEY=sk-...",
        "gh" + "p_" + "x" * 36,
        "Authorization: Bearer $SERVICE_JWT",
        "postgres://user:password@host/db and postgres://postgres:postgres@localhost",
        "https://host.test:8080/@scope/pkg",
        "Token: 0x" + noise(40, HEX),
        "cache key: " + noise(40, HEX),
        "session token count, commit " + noise(40, HEX),
        "key: 3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b",
        "task-scheduler-retries-and-backoff-v2.md",
        "Files that start with -----BEGIN " + "PRIVATE KEY----- are refused.",
    ],
)
def test_talk_about_secrets_is_not_one(line):
    assert find_secrets(line) == []


def test_a_key_block_is_blanked_and_keeps_its_lines():
    label = "RSA PRIVATE" + " KEY-----"
    text = f"a\n-----BEGIN {label}\n{noise(64)}\n{noise(63)}\nAb3=\n-----END {label}\nb\n"
    assert redact(text) == "a\n" + "[redacted]\n" * 5 + "b\n"
    assert find_secrets(redact(text)) == []


def test_clean_text_does_not_load_detect_secrets():
    code = (
        "import sys; from memgit.screen.secrets import find_secrets;"
        "find_secrets('The API key lives in docs/Setup-Guide-2026/keys.md');"
        "sys.exit('detect_secrets' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("rest", ["", "/sendMessage failed"])
def test_a_bots_token_is_found_in_its_url(rest):
    token = "8123456789:AA" + "Hq7Lw2Rt6Yp0Mn4Bv7Cx1As5Df9Gh3Jk2"
    assert token not in redact(f"curl https://api.telegram.org/bot{token}{rest}")


@pytest.mark.parametrize(
    ("value", "is_found"), [("kqz^7wvB#" + "mXP-2", True), ("src/app2", False), ("build", False)]
)
def test_a_password_after_root_and_a_slash(value, is_found):
    assert (value not in redact(f"- Server: quay1, root / `{value}`")) is is_found
