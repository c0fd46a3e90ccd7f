--!strict
contract {
    title = "Runners",
    interface = 1,
    summary = "A dynasty of Runners who move unseen on a grid, run Disks, dodge the Grue and race for the Exit.",
    needs = { "atomica" },
}

-- Every roll here is `hidden_roll`: one that could be checked later would give away where the Grue and the Runners are.

require("./running")
require("./executing")
require("./tick")
require("./dynasty")
require("./report")
