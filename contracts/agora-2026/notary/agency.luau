--!strict
-- Clause 5: what a contract's text lets its parties do for one another.

local pacts = require("lib/pacts")
local texts = require("./texts")

switch {
    name = "Agency",
    of = "contract",
    values = { "As Written", "Nobody", "Parties" },
    default = "As Written",
    help = "The officer's reading of whom its text lets act on a party's behalf.",
}
switch {
    name = "Agents",
    of = "contract",
    type = "list of person",
    help = "Parties who may act for any other.",
}

-- No text lets an agent bind eir principal further, or do what the rules keep for a person acting as emself.
local PERSONAL = { "agree", "join", "consent", "schedule" }

on {
    name = "agents",
    event = "acting for",
    run = function(asked): boolean?
        if asked.contract == this() and table.find(PERSONAL, asked.verb) then
            return nil
        end
        local unread: Holder? = nil
        for _, pact in members("contract") do
            if is(asked.actor, pacts.party(pact)) and is(asked.principal, pacts.party(pact)) then
                if pact.Agency == "Parties" or table.find(pact.Agents, asked.actor) then
                    return true
                elseif pact.Agency == "As Written" and texts.mentions(pact.Text or "", { "behalf" }) then
                    unread = pact
                end
            end
        end
        if unread then
            hold(
                `the text of {unread} may allow this; the officer can say so by setting its Agency or Agents`
            )
        end
        return nil
    end,
}

return {}
