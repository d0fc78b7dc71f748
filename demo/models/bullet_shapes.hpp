// The shapes of a .bullet file as a scene's.
#ifndef DEMO_BULLET_SHAPES_HPP
#define DEMO_BULLET_SHAPES_HPP

#include <BulletWorldImporter/btBulletWorldImporter.h>
#include <btBulletCollisionCommon.h>
#include <jansson.h>

#include <map>
#include <memory>
#include <stdexcept>

struct JsonRelease {
    void operator()(json_t *value) const { json_decref(value); }
};
using Json = std::unique_ptr<json_t, JsonRelease>;

// These throw on a number that is not finite.
double checked(double number);
void set_number(const Json &object, const char *key, double number);
void set_vector(const Json &object, const char *key, const btVector3 &vector);
void set_pose(const Json &object, const btTransform &pose);

struct ImportedShape {
    Json keys{json_object()};                        // none if the shape is empty
    btTransform offset = btTransform::getIdentity(); // a scene's shapes are centred, with their axis along z
    bool can_move = true;
};

// Its message is the kind of shape.
struct UnsavedShape : std::runtime_error {
    using std::runtime_error::runtime_error;
};

const char *shape_kind(int type);

class ShapeImporter : btBulletWorldImporter {
  public:
    ShapeImporter() = default;
    ~ShapeImporter() override { btWorldImporter::deleteAllData(); }

    // Bodies that share a shape in the file share its points here.
    const ImportedShape &import(btCollisionShapeData *data, int depth = 0);

  private:
    ImportedShape convert(btCollisionShapeData *data, int depth);
    ImportedShape convert_mesh(btStridingMeshInterfaceData &data, const btVector3 &scale);
    ImportedShape convert_compound(const btCompoundShapeData &data, int depth);

    std::map<const btCollisionShapeData *, ImportedShape> shapes;
};

#endif
