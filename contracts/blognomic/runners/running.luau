--!strict
-- A Runner's orders, other than to run a Disk.

local common = require("./common")
local grid = require("./grid")
local runners = require("./runners")
local stacks = require("./stacks")

local CRUNCH_DIVISOR = 4

common.order {
    name = "enter",
    says = { "(enter|rez) [the grid] (at|in|on) <place: name>", "enter <cell: place>" },
    clause = "Basic Grid Rules",
    help = "Go onto the grid, in a Cell that is no Firewall or Exit.",
    example = "I enter at C4.",
    act = function(runner, said)
        local place = said.cell or grid.named(said.place)
        check(runner.Location == nil, `{runner} is already Live`)
        check(grid.is_open(place), `{place} is a Firewall or an Exit`)
        runners.move(runner, place)
        local is_occupied = #runners.nearby(runner) > 0 or common.Grue.Location == place
        say(`{place} is {if is_occupied then "occupied" else "unoccupied"}.`)
    end,
}

common.order {
    name = "head",
    says = {
        "(head|go|move|run|face|turn) [to the|due] <heading: heading>",
        "(set|change) my heading to <heading: heading>",
        "@flip Heading",
    },
    clause = "Running",
    help = "Set or change where you will move at the next Tick.",
    example = "I head north.",
    act = function(runner, said)
        check(said.holder == nil or said.holder == runner, "a Runner sets only eir own Heading")
        runners.place_of(runner)
        runner.Heading = said.heading or said.value or fail("a Heading can be changed, but not taken back")
    end,
}

common.order {
    name = "stay put",
    says = { "(stay|remain|stand) (put|here|still|in place|where I am)" },
    clause = "Running",
    help = "Set your Heading to Stay Put.",
    example = "I stay put.",
    act = function(runner)
        runners.place_of(runner)
        runner.Heading = "Stay Put"
    end,
}

common.order {
    name = "derez",
    says = { "(derez|de-rez|derezz) [myself]" },
    clause = "Running",
    help = "Leave the grid and lose your Power, once between Ticks.",
    example = "I derez.",
    act = function(runner)
        runners.place_of(runner)
        check(not runners.has(runner, "derezzed"), `{runner} has already derezzed since the last Tick`)
        runners.record(runner, "derezzed")
        runners.derez(runner)
    end,
}

common.order {
    name = "download",
    says = { "download", "(start|begin) (downloading|a download|to download)" },
    clause = "Running",
    help = "Ask for a new Stratum at the next Tick, instead of executing.",
    example = "I download.",
    act = function(runner)
        runners.place_of(runner)
        check(not runners.has(runner, "executed"), `{runner} has executed since the last Tick`)
        runner.Downloading = true
    end,
}

common.order {
    name = "crunch",
    says = {
        "crunch (<power: number> [power]|all [of] [my] power)",
        "(spend|pay|use) <power: number> power (on|for|to gain) (number-crunches|number crunches)",
        "(spend|pay|use) <power: number> power to crunch [numbers]",
    },
    clause = "The Exit",
    help = "Turn Power into Number-Crunches: a quarter as many if your Cell is not Empty.",
    example = "I crunch 8 Power.",
    act = function(runner, said)
        local place, power = runners.place_of(runner), said.power or runner.Power
        common.require_rule("Power")
        check(power >= 1, "a Runner crunches 1 Power or more")
        check(power <= runner.Power, `{runner} has only {runner.Power} Power`)
        runner.Power -= power
        runner["Number-Crunches"] += if grid.value(place) == "Empty" then power else power // CRUNCH_DIVISOR
    end,
}

common.order {
    name = "take",
    says = { "take [a copy of] <disk: disk>", "add [a copy of] <disk: disk> to my stack" },
    clause = "The Stack",
    help = "Weekly: put yank.c on your empty Stack.",
    example = "I take yank.c.",
    act = function(runner, said)
        check(said.disk == "yank.c", "only yank.c can be taken")
        check(#runner.Stack == 0, `{runner}'s Stack is not empty`)
        call("atomica.limit", runner, "take yank.c", "week")
        stacks.insert(runner, "yank.c", 0)
    end,
}

common.order {
    name = "pop",
    says = {
        "pop [[my|the] (stack|top disk)|<disk: disk>] [(to|onto|into|at) [the heap (at|in|of)] <place: name>]",
    },
    clause = "The Stack",
    help = "Move your top Disk to a Cell's Heap: a random one, if you name none.",
    example = "I pop my stack to C4.",
    act = function(runner, said)
        local place = said.place and grid.named(said.place)
        check(#runner.Stack > 0, `{runner}'s Stack is empty`)
        check(
            said.disk == nil or said.disk == runner.Stack[#runner.Stack],
            `{said.disk} is not {runner}'s top Disk`
        )
        stacks.pop(runner, place)
    end,
}

return nil
