"""What is taken for a webhook, and how text is made fit for a post."""

import asyncio
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nodice import Refusal
from nodice.discord.posts import lines_of
from nodice.discord.webhook import Webhooks, webhook_in
from tests.support.discord import stand_in
from tests.support.properties import seeded


@pytest.mark.parametrize(
    "start",
    ["discord.com/api", "discordapp.com/api", "ptb.discord.com/api/v10", "canary.discord.com/api"],
)
def test_each_of_discords_addresses_is_a_webhook(start):
    assert webhook_in(f" https://{start}/webhooks/12/a-B_3\n") == "12/a-B_3"


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example/api/webhooks/1/a",
        "https://discord.com@other.example/api/webhooks/1/a",
        "https://other.example/https://discord.com/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/..",
        "https://discord.com/api/webhooks/1/a/slack",
        "https://discord.com/api/webhooks/1/a?wait=false",
        "https://discord.com/api/webhooks/١/a",
        "https://discord.com/channels/1/2",
    ],
)
def test_nothing_else_is(address):
    with pytest.raises(Refusal, match="not a Discord webhook"):
        webhook_in(address)


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("Ada rolls 1d20: 14 − 1 = 13. Success, +1 XP.", None),
        ("@everyone <@1> <#2> <t:3>", r"\@everyone \<\@1> \<#2> \<t\:3>"),
        ("**a** b__c__ ~~d~~ ||e|| `f` \\", r"\*\*a\*\* b\_\_c\_\_ \~\~d\~\~ \|\|e\|\| \`f\` \\"),
        ("[loot](https://a.example/b) :skull:", r"\[loot\](https\://a\.example/b) \:skull:"),
        ("# Big", r"\# Big"),
        ("-# small", r"\-# small"),
        ("> quoted\n# and\u2028- more", r"\> quoted # and - more"),
        ("1. first", r"1\. first"),
    ],
)
def test_text_stays_text(typed, posted):
    assert lines_of(typed) == [posted or typed]


@settings(seeded, max_examples=40)
@given(st.text("*\\🎲a1.#: \n", min_size=1, max_size=8), st.integers(1, 2_500))
def test_a_long_text_is_cut_into_lines_that_fit_and_loses_nothing(piece, times):
    lines = lines_of(piece * times, "### ")
    assert all(len(line.encode("utf-16-le")) // 2 < 2_000 for line in lines)
    read = "".join(re.sub(r"\\(.)", r"\1", line.removeprefix("### ")) for line in lines)
    assert "".join(read.split()) == "".join((piece * times).split())


def test_a_post_that_gets_no_answer_is_told_from_one_that_has_not_arrived(channel, monkeypatch):
    monkeypatch.setenv("NODICE_DISCORD_API", stand_in().api)

    async def outcome(patience):
        webhooks = Webhooks(patience)
        answer = await webhooks.post(webhook_in(channel.webhook), "Hello")
        await webhooks.close()
        return answer.outcome

    channel.status = "cut"
    assert asyncio.run(outcome(20)) == "later"
    channel.answering.clear()
    assert asyncio.run(outcome(0.3)) == "unanswered"
