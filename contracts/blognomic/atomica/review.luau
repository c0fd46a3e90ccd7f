--!strict
-- The daemon's duties, which it does in order and repeats until nothing changes.

local IN_ORDER = {
    require("./activity"),
    require("./judgment"),
    require("./victory"),
    require("./hiatus"),
    require("./proposals"),
}

-- The first duty that is due now, and when the soonest is due if nobody acts.
local function first_due(): ((() -> ())?, Time?)
    local due: (() -> ())?, soonest: Time? = nil, nil
    for _, part in IN_ORDER do
        part.add_duties(function(time: Time, duty: () -> ())
            due = due or if time <= now() then duty else nil
            soonest = math.min(soonest or time, time)
        end)
    end
    return due, soonest
end

local function plan()
    local _, soonest = first_due()
    if soonest then
        schedule("review", soonest)
    else
        cancel("review")
    end
end

timer {
    name = "review",
    order = 10,
    help = "Idle players, open matters and Hiatus are reviewed",
    run = function()
        local duty = first_due()
        while duty do
            duty()
            duty = first_due()
        end
        plan()
    end,
}

standing {
    name = "the next review",
    watches = {
        "player",
        "Activity",
        "Last Stirred",
        "open matter",
        "Ballots",
        "Status",
        "Emperor",
        "Victor",
        "Hiatus",
    },
    order = 90,
    run = plan,
}

return nil
