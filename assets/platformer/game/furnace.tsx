<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="furnace" tilewidth="16" tileheight="16" tilecount="2976" columns="48">
 <image source="furnace.png" width="768" height="992" />
 <tile id="1817" type="passable" />
 <tile id="1818" type="passable" />
 <tile id="1819" type="passable" />
 <tile id="1820" type="passable" />
 <tile id="1821" type="passable" />
 <tile id="1822" type="passable" />
 <tile id="1912" type="passable" />
 <tile id="1913" type="passable" />
 <tile id="1914" type="passable" />
 <tile id="1915" type="passable" />
 <tile id="2037" type="passable" />
 <tile id="2038" type="passable" />
 <tile id="2039" type="passable" />
 <tile id="2040" type="passable" />
 <tile id="2041" type="passable" />
 <tile id="2068" type="passable" />
 <tile id="2095" type="passable" />
 <tile id="2096" type="passable" />
 <tile id="2097" type="passable" />
 <tile id="2098" type="passable" />
 <tile id="2099" type="passable" />
 <tile id="2107" type="passable" />
 <tile id="2108" type="passable" />
 <tile id="2297" type="one_way" />
 <tile id="2298" type="one_way" />
 <tile id="2299" type="one_way" />
 <tile id="2300" type="passable" />
 <tile id="2309" type="passable" />
 <tile id="2443" type="passable" />
 <tile id="2444" type="passable" />
 <tile id="2448" type="passable" />
 <tile id="2486" type="passable" />
</tileset>