<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="furnace" tilewidth="16" tileheight="16" tilecount="3600" columns="48">
 <image source="furnace.png" width="768" height="1200" />
 <tile id="2243" type="passable" />
 <tile id="2244" type="passable" />
 <tile id="2245" type="passable" />
 <tile id="2246" type="passable" />
 <tile id="2247" type="passable" />
 <tile id="2248" type="passable" />
 <tile id="2340" type="passable" />
 <tile id="2341" type="passable" />
 <tile id="2342" type="passable" />
 <tile id="2343" type="passable" />
 <tile id="2346" type="passable" />
 <tile id="2445" type="one_way" />
 <tile id="2446" type="one_way" />
 <tile id="2447" type="one_way" />
 <tile id="2495" type="passable" />
 <tile id="2496" type="passable" />
 <tile id="2497" type="passable" />
 <tile id="2498" type="passable" />
 <tile id="2499" type="passable" />
 <tile id="2526" type="passable" />
 <tile id="2540" type="passable" />
 <tile id="2563" type="passable" />
 <tile id="2564" type="passable" />
 <tile id="2565" type="passable" />
 <tile id="2566" type="passable" />
 <tile id="2567" type="passable" />
 <tile id="2575" type="passable" />
 <tile id="2576" type="passable" />
 <tile id="2805" type="passable" />
 <tile id="2814" type="passable" />
 <tile id="2990" type="passable" />
 <tile id="2994" type="passable" />
 <tile id="3032" type="passable" />
</tileset>