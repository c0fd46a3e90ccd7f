--!strict
-- The record of each infraction, its Class and Base, and which one a player means.

local accounts = require("./accounts")
local thread = require("lib/thread")

type Account = accounts.Account

local infractions = {}

class { name = "infraction" }

local function record(declared: Switch)
    declared.of = "infraction"
    switch(declared)
end

record { name = "Infracter", type = "person" }
record { name = "Incident", type = "text", help = "As it was described." }
record { name = "Offence", called = { "Offense" }, type = "text", help = "Its name in the rules." }
record { name = "Rule Broken", type = "number" }
record { name = "Infraction Class", default = 2, min = 0, help = "The most Blots that it can earn." }
record { name = "Committed", type = "time", help = "When it was first spoken of, unless a date was given." }
record { name = "Noter", type = "person" }
record { name = "Noted", type = "time" }
record { name = "Investigated", type = "time" }
record { name = "Penalty", type = "number", min = 0 }
record { name = "Forgiven", type = "time" }
record { name = "Automatically", internal = true }
record { name = "In Office", internal = true }
-- The Class that the daemon guessed, where it turns on facts that it may not have.
record { name = "Guessed Class", internal = true }
record {
    name = "Status",
    type = "text",
    derived = function(infraction)
        return if infraction.Forgiven
            then "Forgiven"
            elseif infraction.Investigated then "Investigated"
            else "Noted"
    end,
}

infractions.NOTING_DAYS = 14
infractions.INVESTIGATING_DAYS = 60
infractions.RECENT_DAYS = 30

function infractions.is_followed(): boolean
    local code = installed(this())
    return code ~= nil and code.followed
end

-- As `check`, except where this is another office's record, whose holder is taken at eir word.
function infractions.insist(holds: any, reason: string)
    check(holds or infractions.is_followed(), reason)
end

function infractions.those(fits: (Holder) -> any): { Holder }
    local found = {}
    for _, infraction in members("infraction") do
        if fits(infraction) then
            table.insert(found, infraction)
        end
    end
    return found
end

function infractions.is_pending(infraction: Holder): boolean
    return infraction.Status == "Noted"
        and now() <= (infraction.Noted or 0) + infractions.INVESTIGATING_DAYS * DAY
end

function infractions.investigator(infracter: Holder): string
    return if named("Referee").Holder == infracter then "Arbitor" else "Referee"
end

function infractions.base(infraction: Holder): number
    local earlier = infractions.those(function(other)
        return other.Infracter == infraction.Infracter
            and other.Status == "Investigated"
            and other.Committed >= now() - infractions.RECENT_DAYS * DAY
    end)
    return math.min(#earlier, infraction["Infraction Class"])
end

-- The Class, and whether it is only the least that the known facts allow.
local function class_of(account: Account, infracter: Holder): (number, boolean)
    for _, offence in accounts.OFFENCES do
        if offence.name == account.offence and offence.class then
            return offence.class, false
        end
    end
    if account.class then
        return account.class, false
    elseif account.offence == "Weekly Tardiness" then
        local earlier = infractions.those(function(other)
            return other.Infracter == infracter
                and other.Offence == account.offence
                and not other.Automatically
                and other.Committed >= add_months(now(), -1)
                and other.Committed < start_of("week")
        end)
        return 1 + #earlier, true
    end
    local is_named = account.offence ~= nil
    for _, offence in accounts.OFFENCES do
        is_named = is_named or offence.rule == account.rule and offence.class ~= 2
    end
    return 2, is_named
end

function infractions.enter(account: Account, infracter: Holder): Holder
    local class, is_guess = class_of(account, infracter)
    local infraction = create("infraction", `Infraction {next_number("infraction")}`)
    infraction.Infracter, infraction.Incident, infraction.Offence = infracter, account.text, account.offence
    infraction["Rule Broken"], infraction["In Office"] = account.rule, account.office
    infraction["Infraction Class"], infraction["Guessed Class"] = class, if is_guess then class else nil
    infraction.Committed = account.committed or now()
    mention(infraction)
    return infraction
end

-- Refuses a stated date that is in the future, or more than so many days ago.
function infractions.check_date(account: Account, days: number, deed: string)
    local day = account.committed or now()
    check(day <= now(), `{date(day)} is still to come`)
    check(day + DAY > now() - days * DAY, `an infraction can be {deed} for {days} days`)
end

local function agrees(stated: any, kept: any): boolean
    return stated == nil or kept == nil or stated == kept
end

local function rule_of(offence: string?, rule: number?): number?
    for _, known in accounts.OFFENCES do
        rule = rule or if known.name == offence then known.rule else nil
    end
    return rule
end

-- Whether nothing in the account tells against its being that one.
function infractions.fits(account: Account, infraction: Holder): boolean
    return agrees(account.infracter, infraction.Infracter)
        and agrees(
            rule_of(account.offence, account.rule),
            rule_of(infraction.Offence, infraction["Rule Broken"])
        )
        and agrees(account.offence, infraction.Offence)
        and agrees(account.office, infraction["In Office"])
end

-- Those already recorded that a new account may be repeating. Each week has its own tardiness.
function infractions.repeated(account: Account): { Holder }
    local since = if account.offence == "Weekly Tardiness"
        then start_of("week")
        else now() - infractions.NOTING_DAYS * DAY
    return infractions.those(function(other)
        return other.Committed >= since and infractions.fits(account, other)
    end)
end

function infractions.is_described(account: Account): boolean
    return account.infracter ~= nil and (account.rule or account.offence) ~= nil
end

-- Those that the words and the thread point to, preferring any that the act `suits`. It may be none.
function infractions.meant(account: Account, suits: (Holder) -> any): { Holder }
    if account.infraction then
        return { account.infraction }
    elseif
        not account.infracter
        and string.find(account.text, "'s ")
        and not string.find(account.text, "[Nn]ote")
    then
        hold(`it is not clear whose infraction "{account.text}" is`)
    end
    local mail, about = message(), thread.about("infraction")
    local function is_likely(infraction: Holder): boolean
        return infractions.fits(account, infraction) and suits(infraction)
    end
    local found = {}
    for _, near in { about, if mail then mail.about else {} } do
        if #found == 0 then
            found = infractions.those(function(infraction)
                return table.find(near, infraction) and is_likely(infraction)
            end)
        end
    end
    if #found == 0 and #about > 0 and not account.infracter then
        -- The verb says why it does not suit.
        return { about[1] }
    elseif #found == 0 then
        found = infractions.those(is_likely)
        found = if account.infracter then found else thread.guessed(found)
    end
    return if account.is_plural or #found == 0 then found else { thread.only(found) }
end

return infractions
