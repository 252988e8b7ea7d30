#modname "Marsh Folk" -- an invented mod
#description "It has two lines, and
#newmonster -- which is no command here"

#newitem
#name "Mask"
#fear 9
#end

#selectmonster "Ditch Digger"
#mor 9 better fed
#undisciplined 1
#end

#newmonster
#mor 3
#copystats 9
#name "Bog Mother"
#clearspec
#dread 10
#goodleader
#command -25
#standard
#end

#newmonster 40
#name "Frog Rider"
#mountmnr "Elk"
#end
