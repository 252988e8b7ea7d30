mod battle;
