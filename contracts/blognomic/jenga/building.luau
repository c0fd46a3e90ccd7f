--!strict
-- Building, moving on and topping out.

local common = require("./common")
local Building: Holder = common.Building

local FIRST_STABILITY = 1000
local STABILITY_A_NUMBER = 100
local SAFE_AT_THE_TOP = 5
local SIDES_A_GAP = 25
local ELECTRICIANS_BONUS = 10
local SETTLES_AFTER = DAY
local TOPS_OUT_AT = 5
local BUILDS_TO_RANK = 5

class { name = "building", members = { "Building" } }
switch { name = "Number", of = "building", default = 0, min = 0 }
switch { name = "Stability", of = "building", default = FIRST_STABILITY }
switch {
    name = "Contents",
    of = "building",
    default = ("W"):rep(18),
    accepts = function(contents)
        return contents:match("^[WS_]+$") ~= nil
    end,
}
-- By Atomica's clock.
switch { name = "Disturbed At", of = "building", default = 0, internal = true }
switch {
    name = "State",
    of = "building",
    values = { "Standing", "Stable", "Collapsed" },
    derived = function()
        if Building.Stability <= 0 then
            return "Collapsed"
        end
        return if call("atomica.clock") >= Building["Disturbed At"] + SETTLES_AFTER
            then "Stable"
            else "Standing"
    end,
}

switch { name = "Focus", of = "player", default = 500, min = 0 }
switch { name = "Accidents", of = "player", default = 0, min = 0 }
switch { name = "Builds", of = "player", default = 0, min = 0 }

local building = {}

-- Its sides count the gap that the build will leave.
function building.next_die(): number
    local _, gaps = Building.Contents:gsub("_", "")
    return SIDES_A_GAP * (gaps + 1)
end

local function with_block(contents: string, place: number, block: string): string
    return contents:sub(1, place - 1) .. block .. contents:sub(place + 1)
end

local function block_at(contents: string, place: number): string
    check(place >= 1 and place <= #contents, `the Building has blocks 1 to {#contents}`)
    return contents:sub(place, place)
end

local function replace_with_stone(engineer: Holder, place: number)
    common.require_rule("The Quarry")
    check(block_at(Building.Contents, place) == "W", `block {place} is not wood`)
    revoke(engineer, "Stone", 1)
    Building.Contents = with_block(Building.Contents, place, "S")
end

-- Gives the Focus credited.
local function pay_focus(engineer: Holder, focus: number): number
    common.require_rule("Focus")
    check(focus >= 0, "the Focus spent cannot be negative")
    check(focus <= engineer.Focus, `{engineer} has only {engineer.Focus} Focus`)
    engineer.Focus -= focus
    local has_bonus = focus >= 1 and engineer.Guild == "Electricians" and common.in_force("Guilds")
    return focus + if has_bonus then ELECTRICIANS_BONUS else 0
end

local function move_to_the_top(place: number)
    local contents = Building.Contents
    local block = block_at(contents, place)
    check(block ~= "_", `block {place} is a gap`)
    check(place <= #contents - SAFE_AT_THE_TOP, `block {place} is among the top {SAFE_AT_THE_TOP}`)
    Building.Contents = with_block(contents, place, "_") .. block
end

local BLOCK = "[with|using|from|by (moving|taking|pulling)] block [number] <block: number>"
local FOCUS = "[and|while] ([by] (spending|paying)|using|with) (<focus: number> [of my]|no) focus"
local STONE = "[and|while|after] [first] replacing block <stone: number> (with|by) a stone"

action {
    name = "build",
    says = {
        `build {BLOCK} [{FOCUS}] [{STONE}]`,
        `build {BLOCK} {STONE} {FOCUS}`,
        `(spend|pay|use) <focus: number> focus to build {BLOCK} [{STONE}]`,
    },
    clause = "The Building",
    help = "Daily: move a block to the top. Focus lessens the damage, and both clauses are optional.",
    example = "I build with block 3, spending 25 Focus, replacing block 7 with Stone.",
    by = "player",
    act = function(engineer, said)
        check(Building.State ~= "Collapsed", "the Building is Collapsed")
        call("atomica.limit", engineer, "build", "day")
        if said.stone then
            replace_with_stone(engineer, said.stone)
        end
        local credited = if said.focus then pay_focus(engineer, said.focus :: any) else 0
        local sides = building.next_die()
        move_to_the_top(said.block)

        local rolled = roll(sides, engineer.name)
        say(`{engineer} rolls {rolled} on a die of {sides}, against {credited} Focus.`)
        Building.Stability -= math.max(0, rolled - credited)
        Building["Disturbed At"] = call("atomica.clock")

        engineer.Builds += if common.in_force("Topping Out") then 1 else 0
        if Building.State == "Collapsed" then
            engineer.Accidents += if common.in_force("Accidents") then 1 else 0
            announce(
                `Building {Building.Number} has collapsed`,
                `{engineer} brought it down. Anyone may write "I move on."`
            )
        end
    end,
}

-- Positive if the first ranks above the second, and 0 for a tie.
local function lead(first: Holder, second: Holder): number
    local margins = {
        second.Accidents - first.Accidents,
        first.Builds - second.Builds,
        count(first, "Stone") - count(second, "Stone"),
    }
    for _, margin in margins do
        if margin ~= 0 then
            return margin
        end
    end
    return 0
end

function building.sole_leader(): Holder?
    local leader: Holder?, is_tied = nil, false
    for _, engineer in members("player") do
        if
            engineer.Activity == "Active"
            and engineer.Builds >= BUILDS_TO_RANK
            and engineer ~= named("Game").Emperor
        then
            local margin = if leader then lead(engineer, leader) else 1
            if margin > 0 then
                leader, is_tied = engineer, false
            elseif margin == 0 then
                is_tied = true
            end
        end
    end
    return if is_tied then nil else leader
end

function building.start(number: number)
    Building.Number = number
    Building.Stability = FIRST_STABILITY + STABILITY_A_NUMBER * number
    Building.Contents = nil
    Building["Disturbed At"] = call("atomica.clock")
end

action {
    name = "move on",
    says = { "move on [to (the next|a new|another) building]" },
    clause = "The Building",
    help = "Start the next Building, once this one is Collapsed or Stable.",
    example = "I move on.",
    by = "player",
    act = function()
        check(Building.State ~= "Standing", "the Building is neither Collapsed nor Stable")
        building.start(Building.Number + 1)
        common.clear("Focus")
        local leader = building.sole_leader()
        if leader and Building.Number >= TOPS_OUT_AT and common.in_force("Topping Out") then
            leader.Victory = true
            announce(
                `{leader} has achieved Victory`,
                `{leader} leads at Building {Building.Number}, and may declare victory.`
            )
        end
    end,
}

return building
