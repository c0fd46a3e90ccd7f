--!strict
-- Clause 6: forgiveness, by consent or automatically.

local accounts = require("./accounts")
local infractions = require("./infractions")

local function forgive(infraction: Holder)
    check(not infraction.Forgiven, `{infraction} has already been forgiven`)
    infraction.Forgiven = now()
    local number = math.min(infraction.Penalty or 0, count(infraction.Infracter, "Blot"))
    if number > 0 then
        revoke(infraction.Infracter, "Blot", number)
    end
    mention(infraction)
    say(`{infraction} is forgiven.`)
end

local function is_recent(infraction: Holder): boolean
    return not infraction.Forgiven and infraction.Committed >= now() - infractions.RECENT_DAYS * DAY
end

-- The engine counts an infracter's support like any other.
local function check_consent(sponsor: Holder, announced: Time, infracter: Holder)
    for _, intent in intents(announced) do
        local is_resolved = intent.by == sponsor
            and intent.announced == announced
            and intent.resolved == now()
        if is_resolved and table.find(intent.supporters, infracter) then
            check(
                #intent.supporters - 1 > #intent.objectors,
                `it lacks consent, since {infracter}'s own support does not count`
            )
        end
    end
end

action {
    name = "forgive",
    clause = "6",
    help = "With Agoran consent, forgive another's infraction of the past 30 days. Its Blots are destroyed.",
    example = "I intend, with Agoran consent, to forgive Infraction 1.",
    says = {
        "forgive <infraction: each infraction>",
        "forgive <who: person>'s [<kind: words>] (infraction|violation|tardiness) [<what: words>]",
        "forgive <who: person> for <what: words>",
    },
    by = "player",
    dependent = { { method = "consent" } },
    act = function(sponsor, said)
        local account =
            accounts.read(`{said.who or "an"}'s infraction {said.kind or ""} {said.what or ""}`, sponsor)
        account.infraction, account.infracter = said.infraction, said.who
        local infraction = infractions.meant(account, is_recent)[1]
        if not infraction then
            check(infractions.is_described(account), `{said.who} has no recent infraction on record`)
            infractions.check_date(account, infractions.RECENT_DAYS, "forgiven")
            infraction = infractions.enter(account, said.who)
        end
        local infracter = infraction.Infracter
        check(
            infracter ~= sponsor and infracter ~= said.performer,
            `{infracter} cannot forgive eir own infraction`
        )
        check(
            infraction.Forgiven or is_recent(infraction),
            `{infraction} was committed more than {infractions.RECENT_DAYS} days ago`
        )
        check_consent(sponsor, said.announced, infracter)
        forgive(infraction)
    end,
}

local THIS =
    "((this|that|the [above]|<who: person>'s) [alleged|noted] infraction|it|this|infraction <number: number>)"
local EXCUSED = "(automatically forgiven|forgiven automatically|auto-forgiven)"

action {
    name = "excuse",
    clause = "6",
    help = "As Referee, record that the defendant's rights forgive a noted infraction.",
    example = "I find this infraction automatically forgiven.",
    says = {
        `auto-forgive {THIS}`,
        `^{THIS} (is|was) [therefore|thus] {EXCUSED}`,
    },
    act = function(actor, said)
        local account = accounts.read(if said.number then `Infraction {said.number}` else "it", actor)
        account.infracter = said.who
        local infraction = infractions.meant(account, infractions.is_pending)[1]
            or fail("no such infraction awaits investigation")
        call("offices.exercise", infractions.investigator(infraction.Infracter), actor)
        infraction.Automatically = true
        forgive(infraction)
    end,
}

return {}
