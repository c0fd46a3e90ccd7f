--!strict
-- Proposals that are rules in themselves, and what a proposal's sentences would do.

local making = require("./making")
local reading = require("./reading")
local wording = require("./wording")

-- The rule that an instrument's own statements have made.
switch { name = "Stated Rule", of = "holder", type = "text", internal = true }
switch { name = "Forecast", of = "holder", type = "text", internal = true }
switch {
    name = "What Would Run",
    of = "proposal",
    type = "text",
    help = "Which of its sentences the daemon would run, as of its submission or the start of its vote.",
    derived = function(proposal)
        return proposal.Forecast
    end,
}

-- In bytes. A longer proposal is not tried beforehand.
local LONGEST_FORESEEN = 20000
local TITLE_WORDS = 6

local function title_for(instrument: Holder, text: string): string
    local words = text:gsub("%s+", " "):split(" ")
    local opening = table.concat(words, " ", 1, math.min(#words, TITLE_WORDS)):gsub("%p+$", "")
    local own = instrument.Title ~= "Untitled" and instrument.Title
    return own or `{opening:sub(1, 1):upper()}{opening:sub(2)}{if #words > TITLE_WORDS then "..." else ""}`
end

local function state(instrument: Holder, written: string, title: string?): boolean
    local text = `{written:sub(1, 1):upper()}{written:sub(2)}`
    local earlier = instrument["Stated Rule"]
    local rule = emit("stating", {
        instrument = instrument,
        text = text,
        title = title or title_for(instrument, text),
        rule = if is(earlier, "rule") then earlier else nil,
    })[1]
    instrument["Stated Rule"] = rule
    return rule ~= nil
end

-- Once one clause has made a rule, the statements after it are that rule's too, since they may qualify it.
on {
    name = "declarations",
    event = "statement",
    run = function(clause): boolean?
        local instrument = clause.instrument
        if is(instrument, "contract") then
            return nil
        end
        local is_rule = clause.whole or instrument["Stated Rule"]
        local first = if is_rule then nil else reading.read(clause.text)[1]
        return (is_rule or first and making.declares(first)) and state(instrument, clause.text) or nil
    end,
}

words {
    name = "thing to declare",
    values = { "currency", "asset", "fixed asset", "office", "account" },
    aliases = { item = "asset", resource = "asset", pot = "account", role = "office" },
}

instruction {
    name = "declare",
    help = "Enact a rule that declares a currency, an asset, an office or an account.",
    example = "Create a currency called Gold.",
    says = {
        "(create|establish|introduce|add|make) a [new] <kind: thing to declare> (called|named) <name: name>",
    },
    act = function(instrument, said: any)
        local is_holder = said.kind == "office" or said.kind == "account"
        local name = said.name:gsub("^[Tt]he ", "")
        local text = `{if is_holder then "The " else ""}{name} is {wording.a(said.kind)}.`
        check(not is(instrument, "contract"), "a contract cannot enact a rule")
        check(state(instrument, text, name), "nothing in this game can enact a rule for it")
    end,
}

local function forecast(event: any)
    local proposal, lines = event.proposal, {}
    for _, line in if #(proposal.Text or "") <= LONGEST_FORESEEN then foresee(proposal) else {} do
        if line:match("^Runs: ") or line:match("^Prose: ") or line:match("^Rule %d+ is changed by this") then
            -- A rule that grows clause by clause is marked again each time.
            table.insert(lines, if table.find(lines, line) then nil else line)
        end
    end
    proposal.Forecast = if #lines > 0 then table.concat(lines, "\n\n") else nil
end

on { name = "forecast", event = "proposal submitted", order = 5, run = forecast }

on {
    name = "fresh forecast",
    event = "voting opened",
    run = function(event)
        if event.proposal.Forecast and not event.at_once then
            forecast(event)
        end
    end,
}

on {
    name = "marks",
    event = "marks asked",
    run = function(asked): string?
        return asked.holder.Forecast or asked.holder["What Runs"]
    end,
}

return {}
