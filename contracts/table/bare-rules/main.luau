--!strict
contract {
    title = "Bare Rules",
    interface = 1,
    summary = "A proposal with no instruction in it is the text of a new rule.",
}

on {
    name = "bare rules",
    event = "no instruction",
    run = function(asked): boolean?
        return not is(asked.instrument, "contract") or nil
    end,
}
