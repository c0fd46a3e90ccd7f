--!strict
-- Hiatus, and the clock that stops for it.

local Game: Holder = "Game" :: any

local WORKS_IN_HIATUS = { "membership", "vote", "hiatus" }

switch { name = "Hiatus", of = "game", default = false }
switch { name = "Paused At", type = "time", internal = true }
switch { name = "Time Paused", default = 0, internal = true }

local hiatus = {}

function hiatus.clock(): Time
    return (this()["Paused At"] or now()) - this()["Time Paused"]
end

function hiatus.when(time: Time): Time?
    return if this()["Paused At"] then nil else time + this()["Time Paused"]
end

local function keep_time()
    local paused_at = this()["Paused At"]
    if Game.Hiatus then
        this()["Paused At"] = paused_at or now()
    elseif paused_at then
        this()["Time Paused"] += now() - paused_at
        this()["Paused At"] = nil
    end
end

standing { name = "the clock", watches = { "Hiatus" }, order = 10, run = keep_time }

function hiatus.open_matters(class: string, status: string): { Holder }
    local found = {}
    for _, matter in members("open matter") do
        if is(matter, class) and matter.Status == status then
            table.insert(found, matter)
        end
    end
    return found
end

function hiatus.begin()
    Game.Hiatus = true
    keep_time()
    for _, proposal in hiatus.open_matters("proposal", "Pending") do
        proposal.Status = "Closed"
    end
end

function hiatus.finish()
    Game.Hiatus = false
    keep_time()
    for _, proposal in hiatus.open_matters("proposal", "Closed") do
        proposal.Status = "Pending"
    end
end

function hiatus.add_duties(add: (Time, () -> ()) -> ())
    if
        Game.Hiatus
        and Game.Victor == nil
        and #hiatus.open_matters("DoV", "Active") + #hiatus.open_matters("CfJ", "Pending") == 0
    then
        add(now(), function()
            hiatus.finish()
            announce("The Hiatus is over", "Play goes on, and Closed proposals are Pending again.")
        end)
    end
end

on {
    name = "play stops",
    event = "before act",
    run = function(act)
        if not Game.Hiatus then
            return
        end
        for _, tag in WORKS_IN_HIATUS do
            if table.find(act.tags, tag) then
                return
            end
        end
        fail("the game is in Hiatus")
    end,
}

return hiatus
