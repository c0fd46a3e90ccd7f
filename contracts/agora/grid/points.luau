--!strict
-- Section VIII: the weekly prizes.

local knights = require("./knights")

setting {
    name = "First Prize",
    type = "decimal",
    default = 2.5,
    min = 0,
    help = "Points for the highest HP, times N.",
}
setting {
    name = "Second Prize",
    type = "decimal",
    default = 1.5,
    min = 0,
    help = "Points for the second, times N.",
}
setting {
    name = "Third Prize",
    type = "decimal",
    default = 1,
    min = 0,
    help = "Points for the third, times N.",
}

switch { name = "Favourites", type = "list of person", help = "Whom the Wizard picks in this week's ties." }
switch { name = "Prize Axis", type = "axis", default = "X", help = "The axis of this week's prizes." }
switch { name = "Last Prizes", internal = true }

local PLACES = { "First Prize", "Second Prize", "Third Prize" }

type Share = { knight: Holder, place: number, points: number }

-- The Knights by HP, in groups that tie. The Wizard's favourites go ahead of those they tie with.
local function ranking(): { { Holder } }
    local favourites, merits, groups = this().Favourites, {}, {} :: { [number]: { Holder } }
    for _, knight in members("knight") do
        local merit: number = knight.HP + if table.find(favourites, knight) then 0.5 else 0
        if not groups[merit] then
            groups[merit] = {}
            table.insert(merits, merit)
        end
        table.insert(groups[merit], knight)
    end
    table.sort(merits)
    local ranked = {}
    for index = #merits, 1, -1 do
        table.insert(ranked, groups[merits[index]])
    end
    return ranked
end

-- What each Knight would get if the week ended now.
local function shares(): { Share }
    local n, place, all = call("contests.size", this()), 1, {}
    for _, tied in ranking() do
        local pool = 0
        for filled = place, math.min(place + #tied - 1, #PLACES) do
            -- In hundredths, since 2.3 * 10 falls just short of 23 in binary.
            pool += math.round(this()[PLACES[filled]] * 100) * n // 100
        end
        for _, knight in tied do
            table.insert(all, { knight = knight, place = place, points = pool // #tied })
        end
        place += #tied
    end
    return all
end

local function contest_nomics(): { string }
    local found = {}
    for _, nomic in nomics() do
        if this()[within("Contestmaster", nomic)] then
            table.insert(found, nomic)
        end
    end
    return found
end

local function pay_prize(share: Share): any
    local knight, axis = share.knight, this()["Prize Axis"]
    local nomic = knights.nomic_of(knight)
    local points, unpaid: string? = share.points, nil
    if not table.find(contest_nomics(), nomic) then
        unpaid = `The Grid is not a contest in {nomic}`
    elseif not is(knight, within("player", nomic)) then
        unpaid = `e is not a player of {nomic}`
    end
    if unpaid then
        say(`{knight} goes without eir {share.points} points, since {unpaid}.`)
    else
        points = call("contests.award", knight, share.points, axis, nomic)
    end
    return {
        name = knight,
        place = share.place,
        points = points,
        axis = axis,
        nomic = nomic,
        unpaid = unpaid,
    }
end

duty {
    name = "prizes",
    clause = "VIII",
    help = "The Grid pays its weekly prizes",
    every = "week",
    order = 20,
    run = function()
        local grid, paid = this(), {}
        if #contest_nomics() > 0 then
            for _, share in shares() do
                if share.points > 0 then
                    table.insert(paid, pay_prize(share))
                end
            end
        end
        grid["Last Prizes"] = if #paid > 0 then paid else nil
        grid.Favourites, grid["Prize Axis"] = nil, nil
    end,
}

local PICK = "(pick|select|choose|favour|favor)"
local TEAM = "[(the|a) (coalition|team) [of|consisting of]] <first: knight> "
    .. "[[<second: knight> [<third: knight> [<fourth: knight>]]] and <last: knight>]"
local PRIZES = "[this week's|the week's|the] [tied] (points|prize|prizes)"
local MERIT = "(as [the] most deserving [Knight|KotG]|as (a|the) (coalition|team|winner)|"
    .. `to (win|break) (the|any|this week's) (tie|ties)|(in|for) (the|any|this week's) (tie|ties)|(for|to receive) ({PRIZES}|(first|second|third) (place|prize)))`

action {
    name = "break ties",
    clause = "VIII",
    help = "As Wizard, pick the Knight or coalition that goes first in this week's ties.",
    example = "I pick Ada as the most deserving Knight.",
    says = {
        `{PICK} {TEAM} [{MERIT}] [this week]`,
        `(break|resolve|decide) (the|any|this week's) (tie|ties) (in (favour|favor) of|for) {TEAM}`,
        `(divide|split|share) {PRIZES} (between|among) {TEAM}`,
        `award (this week's|the week's|the tied) (points|prize|prizes) to {TEAM}`,
    },
    act = function(wizard, said)
        knights.must_be_wizard(wizard, "break ties")
        local picked = {}
        for _, slot in { "first", "second", "third", "fourth", "last" } do
            if said[slot] and not table.find(picked, said[slot]) then
                table.insert(picked, said[slot])
            end
        end
        this().Favourites = picked
    end,
}

action {
    name = "name an axis",
    clause = "VIII",
    help = "As Wizard, have this week's prizes paid on another axis than X.",
    example = "I name the Y axis for this week's prizes.",
    says = {
        `(name|specify|choose|pick|select|use) [the] <axis: axis> (axis|points) for ({PRIZES}|[this week's|the next] (award|awards)|this week)`,
        `(specify|announce) that {PRIZES} (are|will be) [on|in] [the] <axis: axis> (axis|points)`,
        `(award|pay) {PRIZES} (on|in|as) [the] <axis: axis> (axis|points)`,
        `^{PRIZES} (are|will be) [awarded|paid] [on|in|as] [the] <axis: axis> (axis|points)`,
    },
    act = function(wizard, said)
        knights.must_be_wizard(wizard, "name the axis of its prizes")
        check(said.axis ~= this()["Prize Axis"], `this week's prizes are already on the {said.axis} axis`)
        this()["Prize Axis"] = said.axis
    end,
}

return { shares = shares, contest_nomics = contest_nomics }
