--!strict
-- Clauses 1 to 3: amending a contract by its own method, and the notice of an intent to.

local instrument = require("./instrument")

local AMEND = "amend a contract"

local function ways(party: Holder, said: Said): { Way }?
    local pact, code = said.contract, installed(said.contract)
    check(is(pact, "contract"), `{pact} is changed only by a proposal`)
    check(is(party, `party to {pact}`), `only a party to {pact} can amend it, and {party} is not one`)
    -- A suspended contract cannot be asked, and its parties may want to mend it.
    if code and table.find(code.offers, "amending") then
        local all = { method = "consent", among = `party to {pact}`, called = { "Party" }, unanimous = true }
        return if code.suspended then { all :: Way } else call(`{code.id}.amending`, party)
    end
    return call("contests.ways", pact)
end

words { name = "amending joint", values = { "by", "to", "so that", "such that" } }

-- The amendment as a proposal would put it.
local function clauses(said: Said): string
    local change = if said.code then `by adopting {said.code}` else `{said.way} {said.rest}`
    return said.clauses or `Amend "{said.contract}" {change}`
end

action {
    name = AMEND,
    clause = "2",
    help = "Change a contract's text, a setting or its code, by the contract's own method.",
    example = "I intend, without 3 KotG objections, to amend The Grid by setting Scimitar Damage to 3.",
    says = {
        "(amend|modify) [the text of] <contract: contract> (<way: amending joint> <rest: words>|as follows <clauses: text>)",
        "(amend|modify) <contract: contract> (by (adopting|installing|applying|running)|to (adopt|run|use)) <code: code>",
        "(replace|upgrade) (the code of <contract: contract>|<contract: contract>'s code) (with|to) <code: code>",
    },
    dependent = ways,
    act = function(_, said)
        carry_out(clauses(said), said.contract, true)
    end,
}

on {
    name = "texts",
    event = "amending a text",
    run = function(asked): boolean?
        if not is(asked.target, "contract") then
            return nil
        end
        instrument.check_reach(asked.instrument, asked.target)
        instrument.amended(asked.instrument, asked.target)
        local code = installed(asked.target)
        say(
            `The text of {asked.target} is amended{if code and not code.from_text
                then "; its code stays as it is"
                else ""}.`
        )
        return true
    end,
}

local function shown(value: any): string
    return if type(value) == "table"
        then table.concat(value, ", ")
        elseif value == nil then "nothing"
        else `{value}`
end

local function differences(trial: Rehearsal): string
    local parts = {}
    for _, change in trial.changes do
        if change.name == "Text" then
            table.insert(
                parts,
                `The text of {change.holder}:\n\n{difference(change.before or "", change.after or "")}`
            )
        else
            table.insert(
                parts,
                `{change.holder}'s {change.name}: from {shown(change.before)} to {shown(change.after)}.`
            )
        end
    end
    for _, digest in trial.code do
        table.insert(parts, `The code, to the digest\n{digest}\n\n{code_difference(digest)}`)
    end
    return if #parts > 0 then table.concat(parts, "\n\n") else "Nothing."
end

on {
    name = "notice of an intent",
    event = "intended",
    run = function(intent)
        if intent.contract ~= this() or intent.verb ~= AMEND then
            return
        end
        local pact = intent.said.contract
        local trial = rehearse(clauses(intent.said), pact)
        if trial.outcome ~= "done" then
            local fate = if trial.outcome == "held" then "be held for the officer" else "fail"
            say(`As things stand the amendment would {fate}: {trial.reason}.`)
        elseif pact.Publicity == "Public" then
            announce(
                `{intent.actor} intends to amend {pact}`,
                `This is intent {intent.number}. As things stand, it would make these changes.\n\n{differences(
                    trial
                )}`
            )
        else
            say(`As things stand, it would make these changes.\n\n{differences(trial)}`)
        end
    end,
}

return {}
