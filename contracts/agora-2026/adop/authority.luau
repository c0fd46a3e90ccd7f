--!strict
-- Clauses 6 and 7: who may do an office's acts. Every officer's act asks `exercise`.

local deputies = require("./deputies")
local offices = require("./offices")
local vacations = require("./vacations")

-- Set only within a deputy's message.
switch { name = "Deputising", internal = true }
-- Those whose word has been taken that they hold it.
switch { name = "Presumed", of = "office", internal = true, keyed = true }

local function deputising_for(office: Holder, player: Holder): any
    local current = this().Deputising
    return if current and current.office == office and current.deputy == player then current else nil
end

local MANNERS = {
    "by deputi",
    "via deputi",
    "through deputi",
    "temporary deput",
    "temporarily deputi[sz]ing",
    "^deputi[sz]ing",
    "[,(] ?deputi[sz]ing",
    "%f[%a]as %a* ?deputy",
}

-- "By deputisation, I assign ..." is read as the plain act.
local function is_said_as_deputy(): boolean
    local sentence = deputies.sentence():gsub('".-"', ""):gsub("%s+", " ")
    for _, manner in MANNERS do
        if sentence:find(manner) and not sentence:find(`%f[%a]not {manner}`) then
            return this().Deputising == nil
        end
    end
    return false
end

local function may_exercise(name: string, player: Holder): boolean
    local office = named(name)
    return office.Holder == player
        or deputising_for(office, player) ~= nil
        or office.Delegate == player and vacations.ends(office) ~= nil
        or is(player, "player") and (offices.is_unknown(office) or is_said_as_deputy())
end

offer { name = "is said as deputy", run = is_said_as_deputy }
offer { name = "may_exercise", run = may_exercise }

local function exercise(name: string, player: Holder)
    local office = named(name)
    local who = if office.Holder then `who is {office.Holder}` else "and that office is vacant"
    check(may_exercise(name, player), `that is for the {office}, {who}; another player must deputise`)
    local deputising: any = deputising_for(office, player)
    if not deputising and office.Holder ~= player and is_said_as_deputy() then
        deputies.check_able(office, player)
        local is_temporary = deputies.sentence():find("temporar") ~= nil
        deputising = {
            office = office,
            holder = office.Holder,
            deputy = player,
            is_temporary = is_temporary,
            before = deputies.all_due(office),
        }
    end
    if deputising then
        deputising.is_used = true
        deputising.before = deputising.before or deputising.is_awaited and deputies.all_due(office) or nil
        this().Deputising = deputising
    elseif offices.is_unknown(office) and not entry(office, "Presumed", player) then
        set_entry(office, "Presumed", player, true)
        refer(
            `{player} acted as the {office}, whose holder the daemon does not know, so it took eir word. `
                .. `If e holds the office, run: nomicd set "{office}" Holder "{player}"`
        )
    end
end

offer { name = "exercise", rules_only = true, run = exercise }

on {
    name = "a deputy's act is done",
    event = "after act",
    run = function()
        local deputising = this().Deputising
        local before: any = deputising and deputising.before
        if not before then
            return
        end
        local office = deputising.office
        local met = deputies.discharged(before, deputies.all_due(office))
        -- One of several acts, such as numbering a case, may meet no duty by itself.
        local limits = deputies.limits_of(if #met == 0 and deputising.is_awaited then before else met)
        deputies.conclude(deputising, limits)
        deputising.before = nil
        this().Deputising = if deputising.is_awaited and deputising.is_temporary then deputising else nil
    end,
}

timer {
    name = "deputising lapses",
    clause = "6",
    help = "A deputy's acts must come in the message that announces them.",
    run = function()
        local deputising = this().Deputising
        this().Deputising = nil
        if deputising and not deputising.is_used then
            refer(
                `{deputising.deputy} wrote that e deputises for the {deputising.office}, but the daemon saw em do no act of that office.`
            )
        end
    end,
}

return {}
