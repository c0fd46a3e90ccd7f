--!strict
contract {
    title = "Plain Rules",
    interface = 1,
    summary = "Runs the sentences of new rules and contracts, wherever it understands every word.",
}

local figures = require("./figures")
local names = require("./names")
local texts = require("./texts")

class { name = names.GAME_CLASS, members = { "Game" } }
class { name = "account" }

-- The power of a rule in a game whose rules have none.
local UNBOUNDED = 100

switch { name = "Loaded", of = "holder", default = false, internal = true }

for _, class in { "rule", "contract" } do
    switch {
        name = "What Runs",
        of = class,
        type = "text",
        help = "Which of its sentences the daemon runs, and how it takes them.",
        derived = function(holder)
            return holder.Running and table.concat(texts.lines(holder), "\n\n")
        end,
    }
end

-- What a game has when this is installed, or gets from its first ruleset, stays prose.
local function take_stock()
    for _, rule in members("rule") do
        if not rule.Running and not rule.Loaded then
            rule.Loaded = true
            figures.tie(rule)
        end
    end
end

on { name = "the first rules", event = "rules", order = 40e6, run = take_stock }

on {
    name = "new code",
    event = "installed",
    order = 40e6,
    run = function(installation)
        texts.stop(installation.contract, true)
        take_stock()
        texts.follow()
    end,
}

on {
    name = "code removed",
    event = "uninstalled",
    run = function()
        texts.follow()
    end,
}

-- A vote closes just before its proposal takes effect.
switch { name = "Last Vote", internal = true }

on {
    name = "the last vote",
    event = "vote closed",
    run = function(vote)
        this()["Last Vote"] = vote
    end,
}

local function vote_on(instrument: Holder?): { [string]: any }?
    local last = this()["Last Vote"]
    return if last and last.proposal == instrument
        then last
        elseif is(instrument, "proposal") then { proposal = instrument }
        else nil
end

local function take_rule(rule: Holder, instrument: Holder?, former: Holder?)
    figures.amended(rule, instrument, former)
    if not rule.Loaded then
        texts.run(rule, if installed("rules") then rule.Power else UNBOUNDED, former, vote_on(instrument))
    end
end

on {
    name = "a rule's text",
    event = "rule written",
    run = function(written)
        take_rule(written.rule, written.instrument, written.former)
    end,
}

on {
    name = "a repeal",
    event = "rule repealed",
    run = function(repealed)
        figures.repealed(repealed.rule)
        texts.stop(repealed.rule)
    end,
}

-- For the officer's own changes, and for players' contracts.
standing {
    name = "other texts",
    watches = { "Text", "contract" },
    order = 90,
    run = function(changes)
        for _, change in changes do
            local holder = change.holder
            local code = installed(holder)
            if is(holder, "rule") then
                take_rule(holder, nil, nil)
            elseif is(holder, "contract") and (not code or code.from_text) then
                texts.run(holder, 0, nil)
            elseif holder.Running then
                texts.stop(holder)
            end
        end
    end,
}

require("./proposals")
require("./report")
