--!strict
-- Clause 3: becoming a candidate, and ceasing to be one.

local races = require("./races")

local RACE = `({races.ELECTION}|{races.SORTITION}|{races.OFFICE})`
local IN_RACE = `(for|in|as) {RACE}`
local CANDIDATE = "(candidate|option)"

action {
    name = "stand",
    clause = "3",
    help = "Become a candidate in an election, or an option in a sortition.",
    example = "I become a candidate for Assessor.",
    says = {
        `(become|declare myself [to be]|make myself|stand as|run as|enter as|enter myself as) [a|an] {CANDIDATE} [{IN_RACE}]`,
        `(stand|run|self-nominate|volunteer|put myself forward) [for election] {IN_RACE}`,
        "(stand [for election]|nominate myself|self-nominate)",
        `(declare|announce) my candidacy [{IN_RACE}]`,
        `(enter|join|enter myself (in|into)) ({races.ELECTION}|{races.SORTITION}|the (election|sortition|race))`,
        `(throw|put|toss) my (hat|name) (in|into) [the (ring|hat)] [{IN_RACE}]`,
    },
    by = "player",
    act = function(player, said)
        races.stand(player, races.meant(said.office))
    end,
}

action {
    name = "stand for all",
    clause = "3",
    unlisted = true,
    says = {
        `become [a|an] {CANDIDATE} (for|in) (each|all|both) [[of] (these|those|them|the above)] [elections|sortitions|offices]`,
    },
    by = "player",
    act = function(player)
        local mail = message()
        local offices = {}
        for _, holder in if mail then mail.about else {} do
            if is(holder, "office") and holder["Selection Began"] then
                table.insert(offices, holder)
            end
        end
        if #offices == 0 then
            hold("it does not say which; name the offices")
        end
        for _, office in offices do
            races.stand(player, office)
        end
    end,
}

action {
    name = "nominate another",
    clause = "3",
    unlisted = true,
    says = { `nominate <who: person> {IN_RACE}` },
    act = function(player, said)
        check(said.who == player, `only {said.who} can make emself a candidate`)
        races.stand(player, races.meant(said.office))
    end,
}

action {
    name = "stand down",
    clause = "3",
    help = "Cease to be a candidate, during the nomination period, if there is another.",
    example = "I cease to be a candidate for Assessor.",
    says = {
        `(cease (to be|being)|stop being|withdraw as) [a|an] {CANDIDATE} [{IN_RACE}]`,
        `(withdraw|retract|end|rescind) my (candidacy|nomination) [(for|in|as|from) {RACE}]`,
        `(withdraw from|drop out of|leave) ({races.ELECTION}|the election)`,
    },
    act = function(player, said)
        local office = races.meant(said.office, function(other: Holder): boolean
            return table.find(races.candidates(other), player) ~= nil
        end)
        local candidates = races.candidates(office)
        local place = table.find(candidates, player)
        check(place, `{player} does not stand for {office}`)
        check(not races.is_by_lot(office), "an option in a sortition cannot withdraw")
        check(now() < races.ripens(office), `the nomination period for {office} is over`)
        check(#candidates > 1, `{player} is the only candidate for {office}`)
        table.remove(candidates, place)
        office.Candidates = candidates
    end,
}

return {}
