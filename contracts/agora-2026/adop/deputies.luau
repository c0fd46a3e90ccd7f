--!strict
-- Clause 6: who may do an office's acts, and deputising.

local duties = require("./duties")
local offices = require("./offices")
local vacations = require("./vacations")

-- Set only while a deputy's act is being done: `{ office, deputy, is_used }`.
switch { name = "Deputising", internal = true }
-- When each player announced that e would deputise for it.
switch { name = "Warnings", of = "office", internal = true, keyed = true }

local function is_deputy(office: Holder, player: Holder): boolean
    local current = this().Deputising
    return current ~= nil and current.office == office and current.deputy == player
end

local function may_exercise(name: string, player: Holder): boolean
    local office = named(name)
    return office.Holder == player
        or is_deputy(office, player)
        or office.Delegate == player and vacations.ends(office) ~= nil
        or offices.is_unknown(office) and is(player, "player")
end

offer { name = "may_exercise", run = may_exercise }

offer {
    name = "exercise",
    rules_only = true,
    run = function(name: string, player: Holder)
        local office = named(name)
        local who = if office.Holder then `who is {office.Holder}` else "and that office is vacant"
        check(may_exercise(name, player), `that is for the {office}, {who}; another player must deputise`)
        if is_deputy(office, player) then
            this().Deputising = { office = office, deputy = player, is_used = true }
        elseif offices.is_unknown(office) and entry(office, "Warnings", `taken {player}`) == nil then
            set_entry(office, "Warnings", `taken {player}`, now())
            refer(
                `{player} acted as the {office}, whose holder the daemon does not know, so it took eir word. `
                    .. `If e holds the office, run: nomicd set "{office}" Holder "{player}"`
            )
        end
    end,
}

return {}
