--!strict
-- Clauses 4 and 5: noting and investigating.

local accounts = require("./accounts")
local infractions = require("./infractions")

type Account = accounts.Account

local function blots(number: number): string
    return `{number} Blot{if number == 1 then "" else "s"}`
end

action {
    name = "note",
    clause = "4",
    help = "Point out another player's infraction of the past 14 days. Say what e did, and which rule it breaks.",
    example = "I note Bo's infraction of Rule 2143, for publishing no report.",
    -- The grammar puts "indict" for "note" where an infraction follows, since most notes are only remarks.
    says = { "indict <what: words>" },
    by = "player",
    act = function(player, said)
        local account = accounts.read(said.what, player)
        if string.find(account.text, "%f[%a]forgiven") or string.find(account.text, "%f[%a]investigated") then
            hold("it may be only a remark about an infraction that is already known")
        end
        local infracter = account.infracter or hold("it is not clear who committed the infraction")
        check(infracter ~= player, "a player can note only another's infraction")
        infractions.insist(is(infracter, "player"), `{infracter} is not a player`)
        if account.is_plural then
            hold("it may be several infractions; give each a sentence of its own")
        elseif not infractions.is_described(account) then
            hold("it gives neither the number of a rule nor the name of an infraction")
        end
        infractions.check_date(account, infractions.NOTING_DAYS, "noted")
        local earlier = infractions.repeated(account)
        for _, other in earlier do
            if string.lower(other.Incident) == string.lower(account.text) then
                fail(`that is {other}, which has already been {string.lower(other.Status)}`)
            end
        end
        local infraction = infractions.enter(account, infracter)
        infraction.Noter, infraction.Noted = player, now()
        local office = infractions.investigator(infracter)
        say(`This is {infraction}. The {office} is to investigate it by {date(now() + WEEK)}.`)
        if earlier[1] then
            say(`It may be the same as {earlier[#earlier]}.`)
        end
    end,
}

action {
    name = "note a lapse",
    clause = "4",
    unlisted = true,
    -- The grammar puts "reproach" for "note" where a lapse follows, and no word of an infraction.
    says = { "reproach <what: words>", "point (my|the|a) finger at <what: words>" },
    act = function()
        hold('it may note an infraction; if so, write it as "I note Bo\'s infraction of Rule 2143, for ..."')
    end,
}

local function check_penalty(infraction: Holder, number: number)
    local base, class = infractions.base(infraction), infraction["Infraction Class"]
    check(number >= 0, "a penalty is 0 Blots or more")
    if number > class and class == infraction["Guessed Class"] and not infractions.is_followed() then
        hold(`as far as the daemon knows its Class is {class}; if that is wrong, state the Class`)
    end
    infractions.insist(number <= class, `its Class is {class}, so it earns at most {blots(class)}`)
    infractions.insist(number >= base, `its Base is {base}, so it earns at least {blots(base)}`)
end

local function investigate(actor: Holder, infraction: Holder, account: Account, number: number)
    local infracter = infraction.Infracter
    call("offices.exercise", infractions.investigator(infracter), actor)
    check(infraction.Status == "Noted", `{infraction} has already been {string.lower(infraction.Status)}`)
    infractions.insist(
        not infraction.Noted or infractions.is_pending(infraction),
        `{infraction} was noted more than {infractions.INVESTIGATING_DAYS} days ago`
    )
    if account.class and infraction["Guessed Class"] then
        infraction["Infraction Class"], infraction["Guessed Class"] = account.class, nil
    end
    check_penalty(infraction, number)
    infraction.Investigated, infraction.Penalty = now(), number
    if number > 0 then
        grant(infracter, "Blot", number)
    end
    mention(infraction)
    say(`{infracter} gets {blots(number)} for {infraction}.`)
end

-- An infraction that nobody has noted.
local function found_out(actor: Holder, account: Account): Holder
    local infracter = account.infracter
    call("offices.exercise", if infracter then infractions.investigator(infracter) else "Referee", actor)
    if not (infracter and (infractions.is_described(account) or infractions.is_followed())) then
        return hold("no such infraction awaits investigation; say who committed it, and which rule it breaks")
    end
    infractions.check_date(account, infractions.NOTING_DAYS, "investigated without being noted")
    local earlier = infractions.repeated(account)[1]
    if earlier and not infractions.is_followed() then
        hold(`it may be {earlier}, which has already been {string.lower(earlier.Status)}`)
    end
    return infractions.enter(account, infracter)
end

local GIVING = "(specifying|assigning|giving|imposing|levying|issuing|granting|creating|fining|with|for|at)"
local AND_GIVE = "and (specify|assign|give|impose|levy|issue|grant|create|fine)"
local PENALTY =
    "[em|<whom: person>] [a (penalty|fine) of] (<number: number>|no) (blots|blot (penalty|fine)) [each] [(for|to|on|against) <whom: person>]"

action {
    name = "investigate",
    clause = "5",
    help = "As Referee, give Blots for an infraction: from its Base up to its Class.",
    example = "I investigate this infraction, specifying 1 Blot.",
    says = {
        `investigate [<what: words>] ({GIVING}|{AND_GIVE}) {PENALTY}`,
        "investigate [<what: words>] (specifying|with) a (penalty|fine) of <number: number>",
    },
    act = function(actor, said)
        local account = accounts.read(said.what or "it", actor)
        if said.whom and (account.infracter or said.whom) ~= said.whom then
            hold(`it names both {account.infracter} and {said.whom}`)
        end
        account.infracter = account.infracter or said.whom
        local meant = infractions.meant(account, infractions.is_pending)
        for _, infraction in if #meant > 0 then meant else { found_out(actor, account) } do
            investigate(actor, infraction, account, said.number or 0)
        end
    end,
}

return {}
