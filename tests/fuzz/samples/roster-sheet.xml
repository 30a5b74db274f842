<worksheet><sheetData>
<row><c t="str"><v>Student</v></c><c t="str"><v>ID</v></c><c t="str"><v>Section</v></c><c t="str"><v>Throw (77)</v></c></row>
<row><c t="str"><v>Points Possible</v></c><c t="str"><v></v></c><c t="str"><v></v></c><c><v>10</v></c></row>
<row><c t="str"><v>One, Student</v></c><c><v>11</v></c><c t="str"><v>A</v></c><c><v>7</v></c></row>
<row><c t="str"><v>Two, Student</v></c><c><v>12</v></c><c t="str"><v>A</v></c><c t="str"><v>EX</v></c></row>
</sheetData></worksheet>
