<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="furnace" tilewidth="16" tileheight="16" tilecount="3600" columns="48">
 <image source="furnace.png" width="768" height="1200" />
 <tile id="2247" type="passable" />
 <tile id="2248" type="passable" />
 <tile id="2249" type="passable" />
 <tile id="2250" type="passable" />
 <tile id="2251" type="passable" />
 <tile id="2252" type="passable" />
 <tile id="2344" type="passable" />
 <tile id="2345" type="passable" />
 <tile id="2346" type="passable" />
 <tile id="2347" type="passable" />
 <tile id="2350" type="passable" />
 <tile id="2449" type="one_way" />
 <tile id="2450" type="one_way" />
 <tile id="2451" type="one_way" />
 <tile id="2499" type="passable" />
 <tile id="2500" type="passable" />
 <tile id="2501" type="passable" />
 <tile id="2502" type="passable" />
 <tile id="2503" type="passable" />
 <tile id="2530" type="passable" />
 <tile id="2544" type="passable" />
 <tile id="2567" type="passable" />
 <tile id="2568" type="passable" />
 <tile id="2569" type="passable" />
 <tile id="2570" type="passable" />
 <tile id="2571" type="passable" />
 <tile id="2579" type="passable" />
 <tile id="2580" type="passable" />
 <tile id="2809" type="passable" />
 <tile id="2818" type="passable" />
 <tile id="2994" type="passable" />
 <tile id="2998" type="passable" />
 <tile id="3036" type="passable" />
</tileset>