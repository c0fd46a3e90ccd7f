--!strict
-- Clause 5: who wishes to judge, and a fair choice among them.

local bench = require("lib/bench")
local which = require("./which")

local judges = {}

local LIST = "the (list of [interested] judges|(judge|judges|judicial|judging) (list|pool|rotation)|bench)"

action {
    name = "offer to judge",
    clause = "5",
    help = "Ask to be given cases.",
    example = "I become interested in judging.",
    says = {
        "become interested in judging [cfjs|cases] [again]",
        "register [my|an] interest in judging [cfjs|cases]",
        "(opt in to|opt into|volunteer (for|to)|sign up (for|to)) (judging|judge) [cfjs|cases]",
        "become [an interested|a] judge",
        `(add myself to|be added to|join) {LIST}`,
        `^[please] (add me to|put me on) {LIST}`,
    },
    by = "player",
    act = function(player)
        check(player.Judging ~= "Interested", `{player} is already interested in judging`)
        player.Judging = "Interested"
    end,
}

action {
    name = "stop judging",
    clause = "5",
    help = "Ask to be given no more cases.",
    example = "I become uninterested in judging.",
    says = {
        "become (uninterested|(no longer|not) interested) in judging [cfjs|cases]",
        "(cease (to be|being) interested in|opt out of|(withdraw|retract) my interest in) judging [cfjs|cases]",
        `(remove myself from|be removed from|leave) {LIST}`,
        `^[please] (remove me from|take me off [of]) {LIST}`,
    },
    act = function(person)
        check(person.Judging == "Interested", `{person} has not asked to judge`)
        person.Judging = nil
    end,
}

local function set_listed(case: Holder, list: string, player: Holder, is_listed: boolean)
    local players = case[list]
    local place = table.find(players, player)
    if place and not is_listed then
        table.remove(players, place)
    elseif is_listed and not place then
        table.insert(players, player)
    end
    case[list] = players
end

for _, wish in
    {
        { verb = "favour", says = "(favour|favor)", help = "Ask to be given a case.", wants = true },
        {
            verb = "disfavour",
            says = "(disfavour|disfavor)",
            help = "Ask not to be given a case.",
            wants = false,
        },
    }
do
    action {
        name = wish.verb,
        clause = "5",
        help = wish.help,
        example = `I {wish.verb} CFJ 4150.`,
        says = { `{wish.says} <case: each name>` },
        by = "player",
        applies = which.APPLIES,
        act = function(player, said)
            local function needs_judge(case: Holder): boolean
                return case.Status == "Unassigned"
            end
            which.each(player, said, needs_judge, "no case needs a judge", function(case)
                check(needs_judge(case), `{case} needs no judge; it is {string.lower(case.Status)}`)
                local bar = if wish.wants then bench.bar(case, player) else nil
                check(bar == nil, bar or "")
                set_listed(case, "Favoured By", player, wish.wants)
                set_listed(case, "Disfavoured By", player, not wish.wants)
            end)
        end,
    }
end

-- One who favours the case, else one who is interested, else anyone eligible. `given` counts those chosen so far.
function judges.choose(case: Holder, given: { [Holder]: number }): Holder?
    local function is_willing(player: Holder): boolean
        return not table.find(case["Disfavoured By"], player)
    end
    local circles: { (Holder) -> boolean } = {
        function(player)
            return table.find(case["Favoured By"], player) ~= nil
        end,
        function(player)
            return player.Judging == "Interested" and is_willing(player)
        end,
        is_willing,
        function(_)
            return true
        end,
    }
    for _, sits in circles do
        local best: Holder? = nil
        for _, player in bench.in_turn(case, sits) do
            if not best or (given[player] or 0) < (given[best] or 0) then
                best = player
            end
        end
        if best then
            given[best] = (given[best] or 0) + 1
            return best
        end
    end
    return nil
end

return judges
